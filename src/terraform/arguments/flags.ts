// The one reader of Terraform's flags. It reads them as Go's flag package does.
import { messageOf } from '../../support/errors.js'
import { formatAddress, parseAddress } from '../address.js'
import { splitWords } from './words.js'

export interface Flag {
  name: string
  /** `true` or `false` for a switch, and decimal for a count. Only an unknown flag can lack one. */
  value: string | undefined
}

export interface CommandLine {
  flags: Flag[]
  operands: string[]
}

const SWITCHES = [
  ...['destroy', 'refresh', 'refresh-only', 'lock', 'input', 'json', 'auto-approve'],
  ...['detailed-exitcode', 'show-sensitive', 'suppress-forget-errors', 'verbose'],
  ...['backend', 'cloud', 'get', 'force-copy', 'reconfigure', 'migrate-state', 'upgrade'],
  'ignore-remote-version',
]

const TEXTS = [
  ...['var', 'var-file', 'target', 'target-file', 'exclude', 'exclude-file', 'invoke'],
  ...['out', 'generate-config-out', 'json-into', 'state', 'state-out', 'backup', 'deprecation'],
  ...['filter', 'test-directory', 'junit-xml', 'cloud-run', 'run-parallelism', 'policies'],
  ...['backend-config', 'from-module', 'lockfile', 'plugin-dir'],
]

/** The parser for each flag's value. Each throws for a value that Terraform rejects. */
const READERS = new Map<string, (value: string) => string>([
  ...SWITCHES.map((name) => [name, readSwitch] as const),
  ...TEXTS.map((name) => [name, String] as const),
  ['replace', (address) => formatAddress(parseAddress(address))],
  ['parallelism', readCount],
  ['lock-timeout', readDuration],
])

/** Terraform strips these flags from any position before parsing. They do not affect JSON. */
const COSMETIC = ['-no-color', '-compact-warnings']
/** With one of these anywhere, Terraform prints something and runs no command. */
const DIVERSIONS = /^(-v|--?version|--?h|--?help)$/

/** Throws if Terraform would reject the command line, or if its meaning is uncertain. */
export function readCommandLine(words: readonly string[]): CommandLine {
  const diversion = words.find((word) => DIVERSIONS.test(word))
  if (diversion) throw new Error(`with ${diversion}, Terraform runs no command`)
  const rest = words.filter((word) => !COSMETIC.includes(word))
  const flags: Flag[] = []
  while (/^-./s.test(rest[0] ?? '')) {
    const word = rest.shift() ?? ''
    if (word === '--') break
    const [, name, inline] = /^--?([^-=][^=]*)(?:=(.*))?$/s.exec(word) ?? []
    // The error does not quote the word, which may hold a secret.
    if (name === undefined) throw new Error('a flag is not of the form -NAME or -NAME=VALUE')
    flags.push({ name, value: valueOf(name, inline, rest) })
  }
  return { flags, operands: rest }
}

function valueOf(name: string, inline: string | undefined, rest: string[]): string | undefined {
  const read = READERS.get(name)
  if (!read) return inline
  const value = inline ?? (read === readSwitch ? 'true' : rest.shift())
  if (value === undefined) throw new Error(`-${name} needs a value`)
  try {
    return read(value)
  } catch (cause) {
    throw new Error(`${messageOf(cause)}, in -${name}`, { cause })
  }
}

/** For a command without operands. Terraform would read flags after a stray word as operands. */
export function readOnlyFlags(words: readonly string[]): Flag[] {
  const { flags, operands } = readCommandLine(words)
  if (operands.length === 0) return flags
  const last = flags.at(-1)?.name
  throw new Error(
    last ? `a word after -${last} is no flag; write a value as -NAME=VALUE` : 'a word is no flag',
  )
}

/** The environment variables whose arguments Terraform inserts after `command`, in order. */
export function variablesFor(command: string): string[] {
  return [`TF_CLI_ARGS_${command}`, 'TF_CLI_ARGS']
}

export function wordsIn(env: NodeJS.ProcessEnv, variable: string): string[] {
  return splitWords(env[variable] ?? '')
}

/** Whether Terraform takes flags from this variable, for some command. */
export function addsFlags(variable: string): boolean {
  return /^TF_CLI_ARGS(_|$)/.test(variable)
}

/** The environment without TF_CLI_ARGS variables, except those for the `kept` commands. */
export function withoutCliArgs(env: NodeJS.ProcessEnv, ...kept: string[]): NodeJS.ProcessEnv {
  const isKept = (name: string) => kept.some((command) => name === `TF_CLI_ARGS_${command}`)
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !addsFlags(name) || isKept(name)),
  )
}

export function flagsNamed(name: string, values: readonly string[]): Flag[] {
  return values.map((value) => ({ name, value }))
}

export function valuesOf(flags: readonly Flag[], name: string): string[] {
  return flags.flatMap((flag) => (flag.name === name ? (flag.value ?? []) : []))
}

/** The last value of a repeated flag, which is the one that Terraform uses. */
export function lastValue(flags: readonly Flag[], name: string): string | undefined {
  return valuesOf(flags, name).at(-1)
}

export function isOn(flags: readonly Flag[], name: string): boolean {
  return lastValue(flags, name) === 'true'
}

/**
 * The flags as arguments. Unknown flags without a value go last, so that if one does need a value,
 * Terraform rejects it instead of using the next flag as that value.
 */
export function spell(flags: readonly Flag[]): string[] {
  return [
    ...flags.flatMap(({ name, value }) => (value === undefined ? [] : `-${name}=${value}`)),
    ...flags.flatMap(({ name, value }) => (value === undefined ? `-${name}` : [])),
  ]
}

/** Parses like Go's `strconv.ParseBool`. Undefined if the text is not a boolean. */
export function booleanOf(text: string): boolean | undefined {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined
}

function readSwitch(value: string): string {
  const isSet = booleanOf(value)
  if (isSet === undefined) throw new Error(`"${value}" is not true or false`)
  return String(isSet)
}

/** Parses an integer as Go does, where 010 is octal. */
function readCount(value: string): string {
  const [, digits = 'none'] = /^\+?(0[box](?:_?[\da-f])+|\d(?:_?\d)*)$/i.exec(value) ?? []
  const count = Number(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o'))
  if (!Number.isSafeInteger(count)) throw new Error(`"${value}" is not a whole number`)
  return String(count)
}

function readDuration(value: string): string {
  if (/^[-+]?(0|((\d+(\.\d*)?|\.\d+)([nuµμm]?s|m|h))+)$/.test(value)) return value
  throw new Error(`"${value}" is not a duration such as 60s`)
}
