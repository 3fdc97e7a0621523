// The shim stands in for `terraform` on a suite's PATH, and recovers its calls in place.
import {
  booleanOf,
  isOn,
  lastValue,
  readCommandLine,
  valuesOf,
  variablesFor,
  wordsIn,
  type CommandLine,
  type Flag,
} from '../../terraform/cli/flags.js'
import { onceOnlyFile } from '../../terraform/cli/read-once.js'

/** What a suite asked Terraform to do, as far as the shim needs to know. */
export type Call = ApplyCall | InitCall | RebuildCall | { kind: 'other' }

/** A `taint`, or a `plan` with `-replace`. */
export interface RebuildCall {
  kind: 'rebuild'
  chdir: string | undefined
  addresses: string[]
}

export interface InitCall {
  kind: 'init'
  chdir: string | undefined
  flags: Flag[]
}

export interface ApplyCall {
  kind: 'apply'
  command: 'apply' | 'destroy'
  chdir: string | undefined
  /** A saved plan, relative to the Terraform directory. */
  planFile: string | undefined
  /** All of them: those of the environment, then those that were typed. */
  flags: Flag[]
  json: boolean
  /** It has `-no-color`. */
  isPlain: boolean
  /** Whether Terraform would ask for a variable that has no value. */
  mayPrompt: boolean
}

const OTHER = { kind: 'other' } as const

const HONOURED = [
  ...['var', 'var-file', 'target', 'exclude', 'replace', 'destroy', 'refresh', 'parallelism'],
  ...['lock', 'lock-timeout', 'auto-approve', 'json', 'input'],
]
/** With a saved plan, what Terraform makes of these depends on its version and on the plan. */
const NOT_WITH_A_PLAN = ['var', 'var-file', 'replace', 'destroy']

/** Anything that the engine could not carry out exactly as it was asked is `other`. */
export function readCall(argv: readonly string[], env: NodeJS.ProcessEnv): Call {
  const chdir = chdirIn(argv)
  const [command, ...typed] = argv.slice(chdir === undefined ? 0 : 1)
  const addresses =
    command === 'plan'
      ? valuesOf(commandLineOf(command, typed, env)?.flags ?? [], 'replace')
      : typed.slice(command === 'taint' ? -1 : typed.length)
  if (addresses.length > 0) return { kind: 'rebuild', chdir, addresses }
  if (command !== 'init' && command !== 'apply' && command !== 'destroy') return OTHER
  const line = commandLineOf(command, typed, env)
  if (!line) return OTHER
  const { flags, operands } = line
  if (command === 'init') return canRepeat(flags, chdir) ? { kind: 'init', chdir, flags } : OTHER

  if (operands.length > 1 || !flags.every(({ name }) => HONOURED.includes(name))) return OTHER
  const [planFile] = operands
  const isUsable =
    planFile === undefined
      ? isOn(flags, 'auto-approve')
      : !flags.some(({ name }) => NOT_WITH_A_PLAN.includes(name))
  const isRefused = command === 'destroy' && (planFile !== undefined || isOn(flags, 'destroy'))
  if (!isUsable || isRefused) return OTHER
  const json = isOn(flags, 'json')
  const takesInput =
    lastValue(flags, 'input') !== 'false' && booleanOf(env.TF_INPUT ?? '') !== false
  const isPlain = wordsOf(command, typed, env).includes('-no-color')
  const mayPrompt = !json && takesInput
  return { kind: 'apply', command, chdir, planFile, flags, json, isPlain, mayPrompt }
}

export type Subject = 'plan' | 'apply' | 'destroy'

/** What a call does to its stack; undefined if it is none of these. */
export function subjectOf(argv: readonly string[], env: NodeJS.ProcessEnv): Subject | undefined {
  const [command, ...typed] = argv.slice(chdirIn(argv) === undefined ? 0 : 1)
  if (command !== 'plan' && command !== 'apply' && command !== 'destroy') return undefined
  const flags = commandLineOf(command, typed, env)?.flags
  return flags && (command === 'apply' && isOn(flags, 'destroy') ? 'destroy' : command)
}

/** Those of the environment too. None if they cannot be read. */
export function flagsOf(argv: readonly string[], env: NodeJS.ProcessEnv): Flag[] {
  const [command = '', ...typed] = argv.slice(chdirIn(argv) === undefined ? 0 : 1)
  return commandLineOf(command, typed, env)?.flags ?? []
}

export function chdirIn(argv: readonly string[]): string | undefined {
  return /^-chdir=(.+)$/s.exec(argv[0] ?? '')?.[1]
}

function commandLineOf(
  command: string,
  typed: string[],
  env: NodeJS.ProcessEnv,
): CommandLine | undefined {
  try {
    return readCommandLine(wordsOf(command, typed, env))
  } catch {
    return undefined
  }
}

function wordsOf(command: string, typed: string[], env: NodeJS.ProcessEnv): string[] {
  return [...variablesFor(command).flatMap((name) => wordsIn(env, name)), ...typed]
}

/** `-from-module` fills the directory, so a second try would fail. `-json` has no standard error. */
function canRepeat(flags: Flag[], chdir = '.'): boolean {
  const readsOnce = flags.some((flag) => onceOnlyFile(flag, chdir) !== undefined)
  return !readsOnce && !lastValue(flags, 'from-module') && !isOn(flags, 'json')
}
