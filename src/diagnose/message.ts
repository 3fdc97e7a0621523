import type { Diagnostic } from './types.js'

/** How much of one message is looked at. A longer one keeps its start and its end. */
export const MESSAGE_LIMIT = 32_768

type Text = Pick<Diagnostic, 'summary' | 'detail'>

/** A diagnostic's summary and detail as one text. */
export function fullMessage({ summary, detail }: Text): string {
  const [first, second] = [summary.trim(), detail.trim()]
  return first && second ? `${first}\n\n${second}` : first || second
}

export function withinLimit(text: string): string {
  const half = MESSAGE_LIMIT / 2
  return text.length > MESSAGE_LIMIT ? `${text.slice(0, half)} … ${text.slice(-half)}` : text
}

/** A single space is no match, since replacing each with itself would be most of the work. */
const NOT_ONE_SPACE = /\s{2,}|[^\S ]/g

/** The text on one line, so that it reads the same however a terminal wrapped it. */
export function oneLine(text: string): string {
  return withinLimit(text).replace(NOT_ONE_SPACE, ' ').trim()
}

const PROVISIONER =
  /^(?:(?:local-exec|remote-exec|file) provisioner error|Error running command '|error executing "[^"]{1,300}": Process exited)/

/** Whether a provisioner failed. Running it again may repeat whatever it had already done. */
export function isProvisionerError({ summary }: Pick<Diagnostic, 'summary'>): boolean {
  return PROVISIONER.test(oneLine(summary))
}

const INSTANCE_KEY = /\[(?:"(?:[^"\\]|\\.){0,2000}"|\d{1,20})\]/g

/** The type and name of the resource at an address; undefined for a module or a provider. */
export function resourceOf(address: string): { type: string; name: string } | undefined {
  const steps = address.replace(INSTANCE_KEY, '').split('.')
  while (steps[0] === 'module') steps.splice(0, 2)
  const [type, name] = steps[0] === 'data' || steps[0] === 'ephemeral' ? steps.slice(1) : steps
  return type && name && type !== 'provider' ? { type, name } : undefined
}
