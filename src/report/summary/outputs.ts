// The outputs that an apply has given, and that are not sensitive.
import type { RunRecord } from '../../record/record.js'
import { stringifyJson } from '../../support/json.js'
import { addressOf, commandOf } from '../verdict.js'
import { partlyFolded, type Section } from './layout.js'
import { code, table } from './markdown.js'

const MOST_IN_VIEW = 10

/** URLs safe to link: nothing that ends a link or a cell, and no user name before the host. */
const PLAIN_URL = /^https?:\/\/[a-z\d.-]{1,253}(?::\d{1,5})?(?:[/?#][\w./~%+=&?#-]{0,300})?$/i

export function outputSections(record: RunRecord): Section[] {
  const { outputs, stacks, hidesValues } = record
  if (commandOf(record) !== 'apply' || hidesValues) return []
  const rows = (stacks.length > 0 ? stacks : [{ name: '.', outputs }]).flatMap((stack) =>
    Object.entries(stack.outputs).map(([address, value]) => [
      code(addressOf({ address, stack: stack.name })),
      valueCell(value),
    ]),
  )
  const section = { title: 'Outputs', ...table(['Output', 'Value'], rows) }
  return partlyFolded({ name: 'outputs', ...section }, MOST_IN_VIEW, 'output')
}

function valueCell(value: unknown): string {
  if (typeof value !== 'string' || value.trim() === '') return code(stringifyJson(value))
  return PLAIN_URL.test(value) ? `<${value}>` : code(value)
}
