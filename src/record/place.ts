// Advice is written for `terraform` in the current directory. To be pasted, it must say where.
import type { StackPlace } from '../settings/settings.js'
import type { Advice } from '../support/advice.js'
import { shellWord } from '../support/text.js'
import type { RunRecord } from './record.js'

export interface Place {
  engine: string
  /** Relative to the workspace. */
  directory: string
  workspace: string | undefined
  stack: StackPlace | undefined
}

const COMMAND =
  /(?<=^|[`"])terraform (?=(?:apply|force-unlock|import|init|providers|state|untaint|validate)\b)/gm
/** The inputs that take a stack's directory on each line. */
const LISTS = /^(adopt|keep): \|\n/
/** The input that needs a run of one unit. */
const OF_ONE_UNIT = /^replace:/

/** Its own failures and predictions. Those of other stacks have been placed by their runs. */
export function withPlacedAdvice(record: RunRecord, place: Place): RunRecord {
  if (record.command === 'run' || record.command === 'test') return record
  const placed = (advice: Advice | null) => advice && placeAdvice(advice, place)
  return {
    ...record,
    failures: record.failures.map((one) =>
      one.stack !== undefined
        ? one
        : {
            ...one,
            nextStep: placed(one.nextStep),
            lastingFix: placed(one.lastingFix),
            ...(one.caution && { caution: placeAdvice(one.caution, place) }),
          },
    ),
    predictions: record.predictions.map((one) =>
      one.stack === undefined ? { ...one, nextStep: placed(one.nextStep) } : one,
    ),
  }
}

function placeAdvice({ text, snippet, alternative }: Advice, place: Place): Advice {
  const command = () => commandIn(place)
  const code = (given: string) =>
    snippet?.language === 'yaml' ? placeInputs(given, place) : given.replace(COMMAND, command)
  return {
    text: text
      .replace(COMMAND, command)
      .replace('as "restore-state"', (words) => words + inUnit(place)),
    ...(snippet && { snippet: { ...snippet, code: code(snippet.code) } }),
    ...(alternative && { alternative: placeAdvice(alternative, place) }),
  }
}

function inUnit({ directory, stack }: Place): string {
  return stack?.isUnit && stack.name !== '.' ? ` with "working-directory: ${directory}"` : ''
}

function commandIn({ engine, directory, workspace = 'default', stack }: Place): string {
  const selection = workspace === 'default' ? '' : `TF_WORKSPACE=${shellWord(workspace)} `
  if (stack?.isUnit) return `${selection}terragrunt run --working-dir ${shellWord(directory)} -- `
  return `${selection}${engine} ${directory === '.' ? '' : `-chdir=${shellWord(directory)} `}`
}

function placeInputs(code: string, { directory, stack }: Place): string {
  // A suite's temporary copy has another name in each run.
  if (!stack || stack.name === '.' || stack.name.startsWith('/')) return code
  if (LISTS.test(code)) return code.replace(/^ +(?=\S)/gm, (margin) => `${margin}${stack.name}:`)
  const needsUnit = stack.isUnit && OF_ONE_UNIT.test(code)
  return needsUnit ? `working-directory: ${JSON.stringify(directory)}\n${code}` : code
}
