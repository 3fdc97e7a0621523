import { z } from 'zod'
import { tryParseJson } from '../../support/json.js'
import { jsonDiagnostic, toDiagnostic } from '../json-diagnostic.js'
import { changeOf, type Change } from '../types.js'
import { blockOf, type Found } from './text-diagnostic.js'

/** What a line says about the run, whether it is text or JSON. */
export type LogEvent =
  | { type: 'destroyed' | 'errored'; address: string }
  | { type: 'started'; address: string; operation: Change | undefined; id?: string }
  /** `change` is undefined if nothing was created or updated, as for a deposed object's delete. */
  | { type: 'finished'; address: string; change?: 'create' | 'update'; id?: string }
  /** A data source was read, or an ephemeral resource opened. */
  | { type: 'read'; address: string }
  | { type: 'diagnostic'; found: Found }
  /** A line that another program printed, wrapped in JSON by Terraform, Go or Terragrunt. */
  | { type: 'wrapped'; text: string; source: string; test?: string }
  | { type: 'refreshing'; address: string }
  | { type: 'new-run' | 'plan-failed' | 'progress' }

const PROGRESS =
  /^ {0,16}([\w-]{1,200}\.\S.{0,2000}?)( \((?:deposed|tainted)[^)]{0,40}\))?: (Creating\.\.\.|Modifying\.\.\.|Destroying\.\.\.|(?:Creation|Modifications|Destruction|Read|Opening) complete|(?:Opening|Closing)\.\.\.|Closing complete|Still \w{1,12}\.\.\.|Refreshing state\.\.\.|Reading\.\.\.|Provisioning with )/
const NEW_RUN =
  /^ {0,16}(?:Initializing the backend|(?:Apply|Destroy) complete! |(?:Terraform|OpenTofu) (?:will perform|used the selected providers)|Running command (?:terraform|tofu|terragrunt) )/
/** As Terraform writes it since 0.12, and as 0.11 did. */
const ID = / (?:\[id=(.{1,2000})\]|\(ID: (.{1,2000})\))\s{0,200}$/
const OPERATIONS: Partial<Record<string, Change>> = {
  'Creating...': 'create',
  'Modifying...': 'update',
  'Destroying...': 'delete',
}
const IS_DATA = /(?:^|\.)data\./

export function readEvent(text: string): LogEvent | undefined {
  const start = text.trimStart()
  return /^\{ ?"/.test(start) ? readJson(start) : readText(text)
}

/** Terragrunt's `key-value` format. Only some versions quote the message. */
function readKeyValue(text: string): LogEvent | undefined {
  const start = text.indexOf(' msg=')
  if (start < 0) return undefined
  const rest = text.slice(start + ' msg='.length)
  const end = rest.search(/ (?:prefix|tf-path|binary)=\S{1,500} ?$/)
  const message = end < 0 ? rest : rest.slice(0, end)
  const source = / prefix=(\S{1,500})/.exec(text)?.[1] ?? ''
  const unquoted = message.startsWith('"')
    ? tryParseJson(message.replaceAll('\\x1b', '\\u001b'))
    : undefined
  return { type: 'wrapped', text: typeof unquoted === 'string' ? unquoted : message, source }
}

function readText(text: string): LogEvent | undefined {
  if (/^time=\S{1,40} level=/.test(text)) return readKeyValue(text)
  if (NEW_RUN.test(text)) return { type: 'new-run' }
  if (/^ {0,16}Planning failed\./.test(text)) return { type: 'plan-failed' }
  const found = PROGRESS.exec(text)
  if (!found) return undefined
  const { 1: name = '', 2: deposed, 3: verb = '' } = found
  if (verb.startsWith('Still')) return { type: 'progress' }
  // Terraform 0.11 writes an index as `.0` in some places and `[0]` in others.
  const address = name.endsWith(']') ? name : name.replace(/\.(\d{1,9})$/, '[$1]')
  const operation = OPERATIONS[verb]
  if (operation) return { type: 'started', address, operation, id: idIn(text) }
  if (verb.startsWith('Destruction')) return { type: deposed ? 'finished' : 'destroyed', address }
  if (/^(?:Read|Opening) complete/.test(verb)) return { type: 'read', address }
  // Before 0.13, a data source was "refreshed", even during an apply.
  if (verb.startsWith('Refreshing')) {
    return IS_DATA.test(address) ? { type: 'read', address } : { type: 'refreshing', address }
  }
  if (!/^(?:Creation|Modifications)/.test(verb)) return { type: 'progress' }
  const change = verb.startsWith('Creation') ? 'create' : 'update'
  return { type: 'finished', address, change, id: idIn(text) }
}

function idIn(text: string): string | undefined {
  const [, id, legacyId] = ID.exec(text) ?? []
  return id ?? legacyId
}

const hook = z.object({
  resource: z.object({ addr: z.string() }),
  action: z.string().optional(),
  id_value: z.string().optional(),
})

const terraformLine = z.discriminatedUnion('type', [
  z.object({ type: z.literal('version') }),
  z.object({ type: z.literal('diagnostic'), diagnostic: jsonDiagnostic }),
  z.object({
    type: z.literal(['apply_start', 'apply_complete', 'apply_errored', 'ephemeral_op_complete']),
    hook,
  }),
  z.object({
    type: z.literal('provision_progress'),
    hook: hook.extend({ provisioner: z.string(), output: z.string() }),
  }),
])
/** An excerpt may have lost its `type`. */
const untypedLine = z.object({ '@level': z.string(), diagnostic: jsonDiagnostic })
const goTestLine = z.object({ Action: z.literal('output'), Output: z.string(), Test: z.string() })
const terragruntLine = z.object({
  level: z.string(),
  msg: z.string(),
  'working-dir': z.string().default(''),
})

/** Most lines of a large log are of no interest, and this is much cheaper than parsing them. */
const OF_INTEREST =
  /"type": ?"(?:version|diagnostic|provision_progress|ephemeral_op_complete|apply_(?:start|complete|errored))"|"(?:Output|msg|diagnostic)": ?/

function readJson(text: string): LogEvent | undefined {
  const isTerraform = /"@(?:level|message)"/.test(text)
  const other: LogEvent | undefined = isTerraform ? { type: 'progress' } : undefined
  if (!OF_INTEREST.test(text)) return other
  const json = tryParseJson(text)
  if (json === undefined) return readCutError(text)
  const { data: line } = terraformLine.safeParse(json)
  if (!line) {
    const untyped = isTerraform ? untypedLine.safeParse(json).data : undefined
    return untyped ? diagnosticEvent(untyped.diagnostic) : (other ?? unwrap(json))
  }
  if (line.type === 'version') return { type: 'new-run' }
  if (line.type === 'diagnostic') return diagnosticEvent(line.diagnostic)
  if (line.type === 'provision_progress') {
    const { resource, provisioner, output } = line.hook
    return { type: 'wrapped', text: output, source: `${resource.addr} (${provisioner})\n` }
  }
  const { resource, action, id_value: id } = line.hook
  const address = resource.addr
  if (line.type === 'ephemeral_op_complete') return { type: 'read', address }
  if (action === 'read')
    return line.type === 'apply_complete' ? { type: 'read', address } : { type: 'progress' }
  if (line.type === 'apply_start')
    return { type: 'started', address, operation: changeOf(action), id }
  if (line.type === 'apply_errored') return { type: 'errored', address }
  if (action === 'create' || action === 'update') {
    return { type: 'finished', address, change: action, id }
  }
  const isGone = action === 'delete' && !text.includes('(deposed object')
  return { type: isGone ? 'destroyed' : 'finished', address }
}

function diagnosticEvent(json: z.infer<typeof jsonDiagnostic>): LogEvent {
  const block = blockOf(json.snippet?.context)
  return { type: 'diagnostic', found: { diagnostic: toDiagnostic(json), block } }
}

function unwrap(json: unknown): LogEvent | undefined {
  const go = goTestLine.safeParse(json).data
  if (go) return { type: 'wrapped', text: go.Output, source: '', test: go.Test }
  const terragrunt = terragruntLine.safeParse(json).data
  if (!terragrunt || !/^(?:stdout|stderr|error)$/i.test(terragrunt.level)) return undefined
  return { type: 'wrapped', text: terragrunt.msg, source: terragrunt['working-dir'] }
}

/** An error whose line was cut short is still a failure, and its start says what it was. */
function readCutError(text: string): LogEvent | undefined {
  const opening = /"@message": ?"Error: /.exec(text)
  if (!opening) return undefined
  const rest = text.slice(opening.index + opening[0].length)
  const end = rest.search(/(?<!\\)"/)
  const summary = rest
    .slice(0, end < 0 ? undefined : end)
    .replace(/\\[nrt]/g, ' ')
    .replace(/\\(["\\])/g, '$1')
  const detail = 'The rest of this line of the log was cut off.'
  return { type: 'diagnostic', found: { diagnostic: { severity: 'error', summary, detail } } }
}
