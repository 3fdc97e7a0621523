import { parseArgs } from 'node:util'
import { mapValues } from 'es-toolkit/object'
import { closest, distance } from 'fastest-levenshtein'
import { INPUTS, type Input } from '../settings/inputs.js'
import { UserError } from '../support/errors.js'

export type Flag = Pick<Input, 'description' | 'default' | 'shape'>

export const RUN_FLAGS = {
  ...INPUTS,
  'auto-approve': { description: 'Applies without asking at a terminal.', shape: 'flag' },
  'report-file': { description: 'Saves the whole record of the run here, in JSON.' },
  'summary-file': { description: 'Saves the summary here, in Markdown.' },
} satisfies Record<string, Flag>

export interface Arguments<Name extends string> {
  /** As the action would get them: a repeated flag gives one item a line. */
  values: Partial<Record<Name, string>>
  positionals: string[]
  /** What follows `--`. */
  rest: string[]
  help: boolean
}

export function parseFlags<Name extends string>(
  args: string[],
  flags: Record<Name, Flag>,
): Arguments<Name> {
  const isFlag = (name: string): name is Name => Object.hasOwn(flags, name)
  const isSwitch = (name: string): name is Name => isFlag(name) && flags[name].shape === 'flag'
  const typeOf = (name: string) => (isSwitch(name) ? 'boolean' : 'string')
  const options = mapValues(flags, (_, name) => ({ type: typeOf(name) }) as const)
  // Strict parsing would turn away `--plan-args -destroy` and `--init=false`.
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true })
  const parsed: Arguments<Name> = { values: {}, positionals: [], rest: [], help: false }

  for (let token = tokens.shift(); token; token = tokens.shift()) {
    if (token.kind === 'option-terminator') return { ...parsed, rest: args.slice(token.index + 1) }
    if (token.kind === 'positional') {
      parsed.positionals.push(token.value)
      continue
    }
    const { name, value } = token
    const typed = args[token.index]?.split('=')[0] ?? token.rawName
    const negated = name.replace(/^no-/, '')
    if (['--help', '-help', '-h'].includes(typed)) {
      parsed.help = true
    } else if (isSwitch(name)) {
      const next = tokens[0]
      const spelled = !value && next?.kind === 'positional' && /^(true|false)$/i.test(next.value)
      parsed.values[name] = spelled ? next.value : (value ?? 'true')
      if (spelled) tokens.shift()
    } else if (isSwitch(negated) && value === undefined) {
      parsed.values[negated] = 'false'
    } else if (!isFlag(name)) {
      throw new UserError(`Unknown flag ${typed}.${suggestion(typed, Object.keys(flags), '--')}`)
    } else if (value === undefined || (!token.inlineValue && startsFlag(value, isFlag))) {
      throw new UserError(`${typed} needs a value.`)
    } else {
      const before = flags[name].shape === 'list' ? parsed.values[name] : undefined
      parsed.values[name] = before === undefined ? value : `${before}\n${value}`
    }
  }
  return parsed
}

/** Whether a flag's supposed value is really the next flag. */
function startsFlag(value: string, isFlag: (name: string) => boolean): boolean {
  const name = /^--(?:no-)?([^=]*)/.exec(value)?.[1]
  return name !== undefined && (name === '' || name === 'help' || isFlag(name))
}

/** " Did you mean X?" if one of `names` is near enough to what was typed; otherwise nothing. */
export function suggestion(typed: string, names: readonly string[], prefix = ''): string {
  const word = typed.replace(/^-+/, '')
  const nearest = closest(word, names)
  const match =
    distance(word, nearest) <= Math.max(2, word.length / 3)
      ? nearest
      : names.find((name) => word.length > 2 && name.includes(word))
  return match === undefined ? '' : ` Did you mean ${prefix}${match}?`
}

export function isOn(name: string, value = 'false'): boolean {
  if (!/^(true|false)$/i.test(value)) throw new UserError(`--${name} is true or false.`)
  return value.toLowerCase() === 'true'
}
