import { singleSpaced } from '../support/text.js'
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

/** The text on one line, so that it reads the same however a terminal wrapped it. */
export function flattened(text: string): string {
  return singleSpaced(withinLimit(text)).trim()
}

const PROVISIONER =
  /^\s{0,200}(?:(?:local-exec|remote-exec|file)\s{1,200}provisioner\s{1,200}error|Error\s{1,200}running\s{1,200}command\s{1,200}'|error\s{1,200}executing\s{1,200}"[^"]{1,300}":\s{1,200}Process\s{1,200}exited)/

/** Whether a provisioner failed. Running it again may repeat whatever it had already done. */
export function isProvisionerError({ summary }: Pick<Diagnostic, 'summary'>): boolean {
  return PROVISIONER.test(summary)
}

const INSTANCE_KEY = /\[(?:"(?:[^"\\]|\\.){0,2000}"|\d{1,20})\]/g

/** The type and name of the resource at an address; undefined for a module or a provider. */
export function resourceOf(address: string): { type: string; name: string } | undefined {
  const steps = address.replace(INSTANCE_KEY, '').split('.')
  while (steps[0] === 'module') steps.splice(0, 2)
  const [type, name] = steps[0] === 'data' || steps[0] === 'ephemeral' ? steps.slice(1) : steps
  return type && name && type !== 'provider' ? { type, name } : undefined
}
