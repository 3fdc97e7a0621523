// The shim stands in for `terraform` on a suite's PATH, and recovers its calls in place.
import path from 'node:path'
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
} from '../../terraform/arguments/flags.js'
import { descriptorOf, onceOnlyFile } from '../../terraform/arguments/read-once.js'

/** What a suite asked Terraform to do. It is `other` unless the engine can do exactly that. */
export type Call = ApplyCall | (AnyCall & { kind: 'init' | 'other' })

interface AnyCall {
  chdir: string | undefined
  command: string
  /** The flags from TF_CLI_ARGS, then the command line's. Empty if they cannot be parsed. */
  flags: Flag[]
  /** The arguments after the flags, such as a saved plan. */
  operands: string[]
  /** What the call does to its stack. Undefined for any other command. */
  subject: StackCommand | undefined
  /** The addresses of a `taint`, or of a `plan` with `-replace`. */
  rebuilds: string[]
}

export type StackCommand = 'plan' | 'apply' | 'destroy'

export interface ApplyCall extends AnyCall {
  kind: 'apply'
  command: 'apply' | 'destroy'
  subject: StackCommand
  /** A saved plan, relative to the Terraform directory. */
  planFile: string | undefined
  json: boolean
  /** The call has `-no-color`. */
  isPlain: boolean
  /** Whether Terraform would ask for a variable that has no value. */
  mayPrompt: boolean
}

const HONOURED = [
  ...['var', 'var-file', 'target', 'exclude', 'replace', 'destroy', 'refresh', 'parallelism'],
  ...['lock', 'lock-timeout', 'auto-approve', 'json', 'input'],
]
/** Terraform's handling of these flags with a saved plan varies by version and by plan. */
const NOT_WITH_A_PLAN = ['var', 'var-file', 'replace', 'destroy']

export function readCall(argv: readonly string[], env: NodeJS.ProcessEnv, cwd = '.'): Call {
  const chdir = /^-chdir=(.+)$/s.exec(argv[0] ?? '')?.[1]
  const [command = '', ...typed] = argv.slice(chdir === undefined ? 0 : 1)
  const line = commandLineOf(command, typed, env)
  const flags = line?.flags ?? []
  const rebuilds = command === 'taint' ? typed.slice(-1) : []
  const given = { chdir, command, flags, operands: line?.operands ?? [] }
  const call = { ...given, kind: 'other', subject: undefined, rebuilds } as const
  if (!line) return call
  if (command === 'plan') return { ...call, subject: 'plan', rebuilds: valuesOf(flags, 'replace') }
  if (command === 'init' && canRepeat(flags, path.resolve(cwd, chdir ?? '.')))
    return { ...call, kind: 'init' }
  if (command !== 'apply' && command !== 'destroy') return call

  const subject = isOn(flags, 'destroy') ? 'destroy' : command
  if (!canCarryOut(command, line)) return { ...call, subject }
  const [planFile] = line.operands
  const json = isOn(flags, 'json')
  const takesInput =
    lastValue(flags, 'input') !== 'false' && booleanOf(env.TF_INPUT ?? '') !== false
  const isPlain = line.words.includes('-no-color')
  const mayPrompt = !json && takesInput
  return { ...call, kind: 'apply', command, subject, planFile, json, isPlain, mayPrompt }
}

function commandLineOf(command: string, typed: string[], env: NodeJS.ProcessEnv) {
  try {
    const words = [...variablesFor(command).flatMap((name) => wordsIn(env, name)), ...typed]
    // The flags of `state` come after its own subcommand.
    return { ...readCommandLine(command === 'state' ? typed.slice(1) : words), words }
  } catch {
    return undefined
  }
}

function canCarryOut(command: string, { flags, operands }: CommandLine): boolean {
  if (operands.length > 1 || !flags.every(({ name }) => HONOURED.includes(name))) return false
  if (descriptorOf(operands[0] ?? '') !== undefined) return false
  if (command === 'destroy' && (operands.length > 0 || isOn(flags, 'destroy'))) return false
  return operands.length === 0
    ? isOn(flags, 'auto-approve')
    : !flags.some(({ name }) => NOT_WITH_A_PLAN.includes(name))
}

/** Whether `init` can be retried: `-from-module` fills the directory, and `-json` has no stderr. */
function canRepeat(flags: Flag[], directory: string): boolean {
  const readsOnce = flags.some((flag) => onceOnlyFile(flag, directory) !== undefined)
  return !readsOnce && !lastValue(flags, 'from-module') && !isOn(flags, 'json')
}
