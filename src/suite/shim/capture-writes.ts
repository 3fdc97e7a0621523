// Learns what a plan, an apply or a destroy that passes through has left, from its output and state.
import { execFile } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import { lastValue, valuesOf, withoutCliArgs } from '../../terraform/cli/flags.js'
import { isStream } from '../../terraform/cli/read-once.js'
import { showsSuppression } from '../../terraform/events/suppressed.js'
import { parseState, type State } from '../../terraform/state/state.js'
import type { ReadError } from '../writes.js'
import { chdirIn, flagsOf } from './call.js'
import type { Request } from './pass-through.js'
import { notesOn } from './notes.js'
import { objectsIn, rebuilt, replaced, UNSEEN_END, type Left } from './trace.js'

/** Undefined if it cannot be read. */
export async function readState({ file, args, env }: Request): Promise<State | undefined> {
  const chdir = chdirIn(args)
  const flags = flagsOf(args, env)
  if (lastValue(flags, 'state-out') !== undefined) return undefined
  try {
    const own = lastValue(flags, 'state')
    if (own !== undefined) {
      const stateFile = path.resolve(chdir ?? '.', own)
      return parseState(existsSync(stateFile) ? readFileSync(stateFile, 'utf8') : '')
    }
    // Even `state pull` reads these, and would leave nothing in a pipe for the call itself.
    const directory = chdir ?? '.'
    const names = readdirSync(directory).filter((name) => /\.(tf|tofu|tfvars)(\.json)?$/.test(name))
    if (names.some((name) => isStream(path.join(directory, name)))) return undefined
    const words = [...args.slice(0, chdir === undefined ? 0 : 1), 'state', 'pull']
    const options = { env: withoutCliArgs(env), maxBuffer: Infinity }
    return parseState((await promisify(execFile)(file, words, options)).stdout)
  } catch {
    return undefined
  }
}

export interface Captured {
  /** Standard output, then standard error. */
  printed: string
  hasFailed: boolean
  /** It ended by itself, and all of its output was heard. */
  isWhole: boolean
  /** Undefined for a plan. */
  states?: { before: State | undefined; after: State | undefined }
}

export async function traceOf(
  request: Request,
  { printed, hasFailed, isWhole, states }: Captured,
): Promise<Left> {
  const found = hasFailed ? await errorsIn(printed) : []
  const errors = found.map(({ diagnostic }) => ({
    address: diagnostic.address ?? null,
    message: describeDiagnostic(diagnostic),
  }))
  if (!states) return { hasEmptied: false, hazards: [], errors }
  const { before, after } = states
  const directory = path.resolve(chdirIn(request.args) ?? '.')
  const hazards = [
    ...valuesOf(flagsOf(request.args, request.env), 'replace'),
    ...notesOn(request.exchange, 'rebuilds', directory),
  ].map(rebuilt)
  hazards.push(...(await madeAgain(printed, before)).map(replaced))
  if (hasFailed) {
    const { hazardsOfErrors } = await import('./hazards.js')
    hazards.push(...hazardsOfErrors(found, before, after))
    if (!isWhole) hazards.push(UNSEEN_END)
  }
  const hasEmptied = !hasFailed && objectsIn(after)?.length === 0
  const hasSuppressed = showsSuppression(printed)
  return {
    lineage: after?.lineage,
    hasEmptied,
    hazards: hasEmptied ? [] : hazards,
    hasSuppressed,
    errors,
  }
}

/** The real objects that state had before a call, and that the call says it has created. */
async function madeAgain(printed: string, before: State | undefined): Promise<string[]> {
  const made = printed
    .split('\n')
    .filter((line) => line.includes(': Creation complete'))
    .join('\n')
  const again = (objectsIn(before) ?? []).filter(({ address }) =>
    [address, JSON.stringify(address).slice(1, -1)].some((one) =>
      made.includes(`${one}: Creation`),
    ),
  )
  if (again.length === 0) return []
  const { isOnlyInState } = await import('../../platforms/traits.js')
  return again.flatMap(({ address, type }) => (isOnlyInState(type) ? [] : address))
}

/** The rules take longer to load than many calls take to run. */
async function errorsIn(printed: string): Promise<ReadError[]> {
  const { createClassifier } = await import('../../diagnose/classify.js')
  const { LogReader } = await import('../../diagnose/log/reader.js')
  const [classify, reader] = [
    createClassifier(),
    new LogReader(undefined, { splitsWhenUnsure: true }),
  ]
  for (const line of printed.split(/\r?\n/)) reader.push(line)
  return reader.end().map((one) => ({ ...one, ...classify(one.diagnostic, one.circumstances) }))
}
