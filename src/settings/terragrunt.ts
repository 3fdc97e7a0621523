// What `tool: terragrunt` makes of the inputs.
import { input } from '../messages/inputs.js'

/** Terragrunt's flags that tf-recover sets or cannot work under, with what to do instead. */
const RESERVED: [RegExp, string][] = [
  [/^(all|a|graph|non-interactive|no-auto-approve)$/, 'every unit is run, with no prompt'],
  [/^working-dir$/, `use ${input('working-directory')}`],
  [/^out-dir$/, `use ${input('plan-file')}`],
  [/^report-(file|format)$/, 'use the "report-file" output'],
  [/^(log-(format|custom-format|disable|level)|tf-forward-stdout)$/, 'tf-recover reads the log'],
  [/^no-auto-init$/, `use ${input('init', 'false')}`],
]

export function isTerragrunt(tool: string): boolean {
  return /(^|[\\/])terragrunt[^\\/]*$/.test(tool)
}

export function readTerragruntArgs(words: string[]): string[] {
  if (words.includes('--'))
    throw new Error(`Terraform's own flags go in ${input('plan-args')}, not after --`)
  if (words[0]?.startsWith('-') === false) throw new Error('it takes only flags, and no command')
  for (const name of words.map(flagName)) {
    const [, instead] = RESERVED.find(([pattern]) => pattern.test(name)) ?? []
    if (instead) throw new Error(`it cannot hold --${name}: ${instead}`)
  }
  return words
}

/** A flag's name without dashes or value. Empty if the word is not a flag. */
export function flagName(word: string): string {
  return /^--?([^=]+)/.exec(word)?.[1] ?? ''
}

/** The values of one flag that takes a value, and the other words. */
export function splitFlag(words: readonly string[], name: string) {
  const rest: string[] = []
  const values: string[] = []
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? ''
    if (flagName(word) !== name) rest.push(word)
    else values.push(/=(.*)/s.exec(word)?.[1] ?? words[++index] ?? '')
  }
  return { rest, values }
}
