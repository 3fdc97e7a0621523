import type { Snippet } from '../../diagnose/json-diagnostic.js'
import { stringifyJson } from '../../support/json.js'
import type { Output, UiEvent } from './events.js'

type DiagnosticEvent = Extract<UiEvent, { type: 'diagnostic' }>

/** Events that Terraform's human output has no line for. */
const SILENT = new Set([
  'version',
  'refresh_complete',
  'resource_drift',
  'planned_action_invocation',
  'provision_complete',
  'provision_errored',
])

/** A JSON message has a colon between address and provisioner. Terraform's text output does not. */
const BEFORE_PROVISIONER = /:(?= \([\w-]+\): )/

/**
 * The text that Terraform prints for an event without `-json`; undefined if it prints none. With
 * `width`, the detail of an error or a warning is wrapped.
 */
export function renderEvent(event: UiEvent, width?: number): string | undefined {
  switch (event.type) {
    case 'diagnostic':
      return renderDiagnostic(event, width)
    case 'change_summary':
      return event.counts.operation === 'plan' ? undefined : `\n${event.message}`
    case 'outputs':
      return renderOutputs(event.outputs)
    case 'planned_change':
    case 'apply_errored':
      return undefined
    case 'other':
      if (event.kind === 'provision_progress') return event.message.replace(BEFORE_PROVISIONER, '')
      return SILENT.has(event.kind) ? undefined : event.message
    default:
      return event.message
  }
}

function renderDiagnostic({ diagnostic, snippet }: DiagnosticEvent, width?: number): string {
  const { severity, summary, detail, address, range } = diagnostic
  const lines = ['', `${severity === 'error' ? 'Error' : 'Warning'}: ${summary}`]
  if (address || range) lines.push('')
  if (address) lines.push(`  with ${address},`)
  if (range) {
    const context = snippet?.context ? `, in ${snippet.context}` : ''
    lines.push(`  on ${range.file} line ${range.line}${context}:`)
  }
  snippet?.code.split('\n').forEach((code, offset) => {
    lines.push(`${String(snippet.start_line + offset).padStart(4)}: ${code}`)
  })
  if (snippet) lines.push(...renderValues(snippet))
  else if (range) lines.push('  (source code not available)')
  const fitted = (line: string) => (width === undefined ? line : wrap(line, width))
  if (detail) lines.push('', detail.split('\n').map(fitted).join('\n'))
  return lines.join('\n')
}

function renderValues({ values, function_call: call }: Snippet): string[] {
  const facts = (values ?? [])
    .toSorted((a, b) => (a.traversal < b.traversal ? -1 : 1))
    .map(({ traversal, statement }) => `${traversal} ${statement.replaceAll('\n', '\n    │   ')}`)
  if (call) {
    const { params, variadic_param: rest } = call.signature
    const names = [...(params ?? []).map(({ name }) => name), ...(rest ? [`${rest.name}...`] : [])]
    facts.unshift(`while calling ${call.called_as}(${names.join(', ')})`)
  }
  if (facts.length === 0) return []
  return [`    ├${'─'.repeat(16)}`, ...facts.map((fact) => `    │ ${fact}`)]
}

function renderOutputs(outputs: Record<string, Output>): string | undefined {
  // A plan's outputs carry no values; its diff shows them.
  const entries = Object.entries(outputs)
  if (entries.every(([, { value }]) => value === undefined)) return undefined
  const lines = entries.map(
    ([name, { sensitive, value }]) =>
      `${name} = ${sensitive ? '<sensitive>' : stringifyJson(value ?? null, 2)}`,
  )
  return ['', 'Outputs:', '', ...lines].join('\n')
}

/** Breaks a line of a detail as Terraform does: between words, and not if it is indented. */
function wrap(line: string, width: number): string {
  if (line.startsWith(' ')) return line
  let column = 0
  return line.replace(/([^\S\u00A0]*)([\S\u00A0]+|$)/g, (both, gap: string, word: string) => {
    const length = Array.from(word).length
    const start = column + gap.length
    const breaks = start > 1 && length > 0 && start + length > width
    column = breaks ? length : start + length
    return breaks ? `\n${word}` : both
  })
}
