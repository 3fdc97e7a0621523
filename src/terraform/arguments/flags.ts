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

/** How each flag's value is read. A reader throws for a value that Terraform turns away. */
const READERS = new Map<string, (value: string) => string>([
  ...SWITCHES.map((name) => [name, readSwitch] as const),
  ...TEXTS.map((name) => [name, String] as const),
  ['replace', (address) => formatAddress(parseAddress(address))],
  ['parallelism', readCount],
  ['lock-timeout', readDuration],
])

/** Terraform takes these out first, wherever they stand. They do nothing to JSON. */
const COSMETIC = ['-no-color', '-compact-warnings']
/** With one of these anywhere, Terraform prints something and runs no command. */
const DIVERSIONS = /^(-v|--?version|--?h|--?help)$/

/** Throws for what Terraform would turn away, or what cannot be read for certain. */
export function readCommandLine(words: readonly string[]): CommandLine {
  const diversion = words.find((word) => DIVERSIONS.test(word))
  if (diversion) throw new Error(`with ${diversion}, Terraform runs no command`)
  const rest = words.filter((word) => !COSMETIC.includes(word))
  const flags: Flag[] = []
  while (/^-./s.test(rest[0] ?? '')) {
    const word = rest.shift() ?? ''
    if (word === '--') break
    const [, name, inline] = /^--?([^-=][^=]*)(?:=(.*))?$/s.exec(word) ?? []
    // It is not quoted back, since it may hold a secret.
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

/** For a command that takes no operand. Terraform would take all that follows one for more. */
export function readOnlyFlags(words: readonly string[]): Flag[] {
  const { flags, operands } = readCommandLine(words)
  if (operands.length === 0) return flags
  const last = flags.at(-1)?.name
  throw new Error(
    last ? `a word after -${last} is no flag; write a value as -NAME=VALUE` : 'a word is no flag',
  )
}

/** The variables whose words Terraform puts before those typed after `command`, in that order. */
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

/** An environment that adds no flags to any command but those `kept`. */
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

/** The value that counts, of a flag that takes one. */
export function lastValue(flags: readonly Flag[], name: string): string | undefined {
  return valuesOf(flags, name).at(-1)
}

export function isOn(flags: readonly Flag[], name: string): boolean {
  return lastValue(flags, name) === 'true'
}

/**
 * The flags as arguments. An unknown one with no value goes last: should it take one after all,
 * Terraform then refuses it, instead of swallowing another flag.
 */
export function spell(flags: readonly Flag[]): string[] {
  return [
    ...flags.flatMap(({ name, value }) => (value === undefined ? [] : `-${name}=${value}`)),
    ...flags.flatMap(({ name, value }) => (value === undefined ? `-${name}` : [])),
  ]
}

/** Undefined for a text that Go takes for no boolean. */
export function booleanOf(text: string): boolean | undefined {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : undefined
}

function readSwitch(value: string): string {
  const isSet = booleanOf(value)
  if (isSet === undefined) throw new Error(`"${value}" is not true or false`)
  return String(isSet)
}

/** To Go, 010 is eight. */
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
