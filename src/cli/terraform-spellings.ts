import { UserError } from '../support/errors.js'
import { shellWord } from '../support/text.js'

/** Terraform's flags, and ours for each. Variables stay in one list, since the later one wins. */
const OURS = new Map([
  ['var', 'plan-args'],
  ['var-file', 'plan-args'],
  ['target', 'targets'],
  ['replace', 'replace'],
  ['parallelism', 'parallelism'],
])
/** The word after one of these may be a flag of Terraform's, and is their value. */
const CARRIERS = /^--(plan-args|init-args|terragrunt-args|run)$/

/** The arguments, with `-var`, `-target` and the like turned into tf-recover's own flags. */
export function respell(args: readonly string[]): string[] {
  const [rest, spelt] = [[...args], [] as string[]]
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name = '', inline] = /^--?([\w-]+)(?:=(.*))?$/s.exec(word) ?? []
    const ours = OURS.get(name)
    if (word === '--') spelt.push(word, ...rest.splice(0))
    else if (CARRIERS.test(word)) spelt.push(word, ...rest.splice(0, 1))
    else if (name === 'auto-approve') spelt.push(word.replace(/^-+/, '--'))
    else if (ours === undefined || word.startsWith(`--${ours}`)) spelt.push(word)
    else {
      const value = inline ?? rest.shift()
      // To our own flags, empty is none. An unset variable would then widen a destroy to everything.
      if (!value?.trim()) throw new UserError(`${word.split('=')[0] ?? ''} needs a value.`)
      if (/[\r\n]/.test(value)) {
        throw new UserError(`-${name} takes a value of one line. Give a longer one in a -var-file.`)
      }
      spelt.push(`--${ours}=${ours === 'plan-args' ? shellWord(`-${name}=${value}`) : value}`)
    }
  }
  return spelt
}
