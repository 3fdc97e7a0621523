// Where in the configuration an error is.
import path from 'node:path'
import type { Diagnostic } from '../../diagnose/types.js'
import type { FailureRecord } from '../../record/record.js'
import { typeOf } from '../../terraform/address.js'
import type { StackRun } from '../stack-run.js'
import { locate } from './enter.js'

const HEAD = /^(resource|data|ephemeral|output|variable|module) "([\w-]+)"(?: "([^"]+)")?$/
/** The address prefix for a block type, where it is not the block's keyword. */
const PREFIXES: Record<string, string[]> = { resource: [], variable: ['var'] }

/** The error's file and line, and the address of the block there if the error quotes one. */
export async function locateError(
  run: StackRun,
  { address = '', range, context = '' }: Diagnostic,
): Promise<FailureRecord['location']> {
  const location = await locate(run, typeOf(address) ? address : undefined, range)
  const [, keyword, ...labels] = HEAD.exec(context) ?? []
  if (!location || !range || !keyword) return location
  // Ignore a failure here: the error itself may be that the sources cannot be read.
  const module = await moduleWith(run, range.file).catch(() => undefined)
  if (!module) return location
  const parts = [...module, ...(PREFIXES[keyword] ?? [keyword]), ...labels.filter(Boolean)]
  return { ...location, block: parts.join('.') }
}

/** The path of the module that has this file. `module.*` if several calls share the file. */
async function moduleWith({ settings, stack }: StackRun, file: string) {
  const configuration = await stack.sources.configuration()
  const resolve = (name: string) => path.resolve(settings.directory, name)
  const [scope, other] = configuration.scopes.filter((one) =>
    configuration.module(one).sources.some((source) => resolve(source.file) === resolve(file)),
  )
  return other ? ['module', '*'] : scope?.flatMap((name) => ['module', name])
}
