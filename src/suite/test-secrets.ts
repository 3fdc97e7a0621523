import { readdirSync } from 'node:fs'
import path from 'node:path'
import type { StackRun } from '../engine/stack-run.js'
import { readText } from '../support/encoding.js'
import { unlessThrown } from '../support/errors.js'
import { lastValue } from '../terraform/arguments/flags.js'
import type { Block } from '../terraform/hcl/parser.js'

const TEST_FILE = /\.(tf|tofu)test\.hcl$/

/** The values that test files give sensitive variables. A test's plans and state are unreadable. */
export async function secretsOfTests({ settings, stack }: StackRun): Promise<string[]> {
  const configuration = await stack.sources.configuration()
  const { hcl } = configuration
  const isSensitive = (name: string) =>
    configuration.module([]).block('variable', name)?.attributes.get('sensitive') === 'true'
  const secretsIn = ({ type, attributes, blocks }: Block): string[] => [
    ...[...attributes]
      .filter(([name]) => type === 'variables' && isSensitive(name))
      .flatMap(([, expression]) => hcl.inspect(expression).literals),
    ...blocks.flatMap(secretsIn),
  ]
  const chosen = lastValue(stack.args.other, 'test-directory')
  return ['.', chosen ?? 'tests']
    .flatMap((folder) => testFilesIn(path.resolve(settings.directory, folder)))
    .flatMap((file) => secretsIn(hcl.parse(readText(file))))
}

function testFilesIn(folder: string): string[] {
  // The test directory may not exist.
  const names = unlessThrown(() => readdirSync(folder)) ?? []
  return names.filter((name) => TEST_FILE.test(name)).map((name) => path.join(folder, name))
}
