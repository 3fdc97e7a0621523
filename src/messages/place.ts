// To be pasted, advice must say where it applies.
import { shellWord } from '../support/text.js'
import { frontEnd, type InputName } from './inputs.js'

/** What a person can do, with something to paste where that helps. */
export interface Words {
  text: string
  snippet?: { language: 'hcl' | 'yaml' | 'sh' | 'text'; code: string }
}

/** Between the flags of a snippet for the CLI, so that all of them can be pasted after a command. */
export const FLAG_SEPARATOR = ' \\\n'

export interface Place {
  engine: string
  hasImportBlocks: boolean
  /** Relative to the workspace. */
  directory: string
  workspace: string
  /** The step applies a reviewed plan, so it cannot be given the inputs that shape a plan. */
  isReviewed?: boolean
  /** Set for one of several stacks. */
  stack?: { name: string; isUnit?: boolean }
}

export const ANYWHERE: Place = {
  engine: 'terraform',
  hasImportBlocks: true,
  directory: '.',
  workspace: 'default',
}

export function withSnippet(
  text: string,
  language: NonNullable<Words['snippet']>['language'],
  ...lines: string[]
): Words {
  return { text, snippet: { language, code: lines.join('\n') } }
}

/** What takes the place of `terraform` in a command for this stack. */
export function terraformAt({ engine, directory, workspace, stack }: Place): string {
  const selection = workspace === 'default' ? '' : `TF_WORKSPACE=${shellWord(workspace)} `
  if (stack?.isUnit) return `${selection}terragrunt run --working-dir ${shellWord(directory)} --`
  return `${selection}${engine}${directory === '.' ? '' : ` -chdir=${shellWord(directory)}`}`
}

/** A list, a value of the user's, which YAML needs quoted, or one of an input's own words. */
type Value = string[] | string | { word: string }

/** With a snippet that sets these inputs: lines of a workflow, or flags. */
export function withInputs(text: string, inputs: Partial<Record<InputName, Value>>): Words {
  const entries = Object.entries(inputs)
  if (frontEnd === 'action') return withSnippet(text, 'yaml', ...entries.map(asYaml))
  return withSnippet(text, 'text', entries.flatMap(asFlags).join(FLAG_SEPARATOR))
}

function asYaml([name, value]: [string, Value]): string {
  if (Array.isArray(value)) return [`${name}: |`, ...value].join('\n  ')
  return `${name}: ${typeof value === 'string' ? JSON.stringify(value) : value.word}`
}

function asFlags([name, value]: [string, Value]): string[] {
  const items = [value].flat().map((item) => (typeof item === 'string' ? item : item.word))
  return items.map((item) => `--${name} ${shellWord(item)}`)
}

/** The inputs that give these entries to a list, for this stack alone. */
export function inputAt(
  { directory, stack }: Place,
  name: 'adopt' | 'keep' | 'assume-absent' | 'replace',
  ...entries: string[]
): Parameters<typeof withInputs>[1] {
  // A suite's temporary copy has another name in each run.
  if (!stack || stack.name === '.' || stack.name.startsWith('/')) return { [name]: entries }
  if (name !== 'replace') return { [name]: entries.map((entry) => `${stack.name}:${entry}`) }
  // That input needs a run of one unit.
  return { ...(stack.isUnit && { 'working-directory': directory }), replace: entries }
}
