// How a message names an input: as a workflow has it, or as a flag of the CLI.
import { shellWord } from '../support/text.js'

/** The compiler holds `INPUTS`, in settings/, to the same names. */
export const INPUT_NAMES = [
  ...['command', 'working-directory', 'tool', 'terragrunt-args', 'init', 'backend-config'],
  ...['init-args', 'workspace', 'manage-workspace', 'var-files', 'vars', 'targets', 'parallelism'],
  ...['plan-args', 'plan-file', 'plan-store', 'plan-run', 'plan-passphrase', 'stale-plan'],
  ...['unlock', 'restore-state', 'state-passphrase', 'journal', 'assume-absent', 'fail-on-changes'],
  ...['fail-on-drift', 'protect', 'plan-json', 'replace', 'replace-from', 'taint', 'recover'],
  ...['adopt', 'keep', 'predict', 'max-attempts', 'max-stages', 'recovery-timeout', 'timeout'],
  ...['cancel-timeout', 'kubeconfig', 'kube-context', 'rules', 'run', 'cleanup', 'label'],
  ...['history-file', 'summary', 'check-run', 'comment', 'plan-detail', 'github-token', 'job-id'],
] as const

export type InputName = (typeof INPUT_NAMES)[number]

export let frontEnd: 'action' | 'cli' = 'action'

/** Some messages are constants, so a process must call this before it imports them. */
export function setFrontEnd(name: typeof frontEnd): void {
  frontEnd = name
}

const between = (mark: string) => (name: InputName, value?: string) => {
  if (frontEnd === 'action') return mark + (value === undefined ? name : `${name}: ${value}`) + mark
  if (value === undefined) return `--${name}`
  return `\`${name === 'command' ? 'tf-recover' : `--${name}`} ${shellWord(value)}\``
}

/** `"max-stages"` or `--max-stages`. With a value, `"stale-plan: resume"` or `--stale-plan resume`. */
export const input = between('"')

/** The same, for the texts that are also Markdown in the docs: rules, and descriptions of inputs. */
export const inputCode = between('`')

const TERMS = {
  input: { action: 'input', cli: 'flag' },
  step: { action: 'step', cli: 'command' },
  // eslint-disable-next-line no-restricted-syntax -- the one place that spells it
  'unsaved-state': { action: '"unsaved-state" output', cli: '"Unsaved state" note' },
}

/** The noun for something that the action and the CLI call by different names. */
export const term = (name: keyof typeof TERMS) => TERMS[name][frontEnd]
