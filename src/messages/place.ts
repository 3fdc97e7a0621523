// To be pasted, advice must say where it applies.
import { shellWord } from '../support/text.js'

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

/** The lines of a workflow that give these entries to an input. */
export function inputAt(
  { directory, stack }: Place,
  input: 'adopt' | 'keep' | 'assume-absent' | 'replace',
  ...entries: string[]
): string {
  // A suite's temporary copy has another name in each run.
  const isNamed = stack && stack.name !== '.' && !stack.name.startsWith('/')
  const lines = (prefix = '') => entries.map((entry) => `\n  ${prefix}${entry}`).join('')
  if (input !== 'replace') return `${input}: |${lines(isNamed ? `${stack.name}:` : '')}`
  // That input needs a run of one unit.
  const unit = isNamed && stack.isUnit ? `working-directory: ${JSON.stringify(directory)}\n` : ''
  return `${unit}replace: |${lines()}`
}
