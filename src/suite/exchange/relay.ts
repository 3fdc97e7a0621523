// Collects what calls report, from a suite or Terragrunt, and what later calls need to know.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { isUnsaved, notePushed, offerUnsaved } from '../../engine/backend/export-unsaved.js'
import type { FailureRef } from '../../record/events.js'
import type { Ledger } from '../../record/ledger.js'
import type { FailureRecord, Notice, OfStack, StackRecord } from '../../record/record.js'
import { stackRecordOf } from '../../record/stacks.js'
import type { Run } from '../../runtime/runtime.js'
import { childrenOf, scalarsOf, tryParseJson, valueAt } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import { Redactor } from '../../support/redactor.js'
import { findTool, type Tool } from '../../terraform/cli/tool.js'
import { topic } from './mailbox.js'
import type { CallReport, Trace } from './messages.js'
import { atHome } from './place.js'
import { unsavedCopyOf, type CallSettings } from './settings.js'

const handedSecrets = topic<string[]>('handed-secrets')

/** Every Terraform or OpenTofu binary is larger than this. A version manager's shim is smaller. */
const LEAST_ENGINE_BYTES = 45e6

/** Records calls' reports in the run's ledger. Subclasses record the failures, in `onReport`. */
export abstract class Relay {
  readonly traces: Trace[] = []
  /** Sensitive values from outputs and state. Terragrunt passes them to other units unmarked. */
  readonly handed = new Set<string>()
  /** The values of all outputs that were read. */
  readonly outputs = new Set<string>()
  /** Secrets with spaces. If a call wrapped one across two lines, redaction would miss it. */
  readonly spacedSecrets = new Redactor()
  /** The directories in which `init` was given `-backend-config`. */
  readonly pickedBackends = new Set<string>()
  /** By unit: why it must not be applied again. */
  readonly unitHazards = new Map<string, string | undefined>()
  private readonly rebuilds = new Map<string, string[]>()
  private readonly tools = new Map<string, Promise<Tool>>()
  /** Unsaved state files, mapped to their stacks. A later call may have pushed one since. */
  private unsaved = new Map<string, string>()

  constructor(
    readonly run: Run,
    readonly exchange: string,
  ) {
    for (const secret of handedSecrets(exchange).read().flat()) this.handed.add(secret)
    run.runtime.secrets.add(this.handed)
  }

  protected abstract onReport(report: CallReport): void

  /** Records a call's report. With `stack`, the call also gets a row in the table of stacks. */
  report(
    settings: CallSettings,
    given: Omit<CallReport, 'stack'>,
    stack?: Pick<StackRecord, 'command'> & Partial<StackRecord>,
  ): void {
    const { name } = settings.stack
    const report = { ...given, record: atHome(given.record, settings, settings.base), stack: name }
    this.run.runtime.secrets.add(report.secrets)
    for (const secret of report.secrets)
      if (/[^\S\r\n]/.test(secret)) this.spacedSecrets.add(secret)
    this.enter(report)
    if (stack) this.update({ ...stackRecordOf(report.record, name, stack.command), ...stack })
    this.onReport(report)
  }

  hand(secrets: readonly string[]): void {
    const news = secrets.filter((one) => !this.handed.has(one))
    for (const secret of news) this.handed.add(secret)
    this.run.runtime.secrets.add(news)
    if (news.length > 0) handedSecrets(this.exchange).send(news)
  }

  /** Registers the values that `output -json` printed, and returns them by output name. */
  handOutputs(printed: string): Record<string, unknown> {
    // A warning may be printed before or after the JSON.
    const outputs = childrenOf(tryParseJson(/^\{$[^]*^\}$/m.exec(printed)?.[0] ?? printed))
    for (const [, output] of outputs) {
      const values = scalarsOf(valueAt(output, 'value'))
      for (const value of values) if (value) this.outputs.add(value)
      if (valueAt(output, 'sensitive') === true) this.hand(values)
    }
    return Object.fromEntries(outputs.map(([name, output]) => [name, valueAt(output, 'value')]))
  }

  /** The addresses that the suite has asked to have replaced. */
  rebuildsIn(directory: string): string[] {
    return cached(this.rebuilds, directory, () => [])
  }

  /** Caches a real binary's version. A version manager is asked each time: its choice can vary. */
  toolOf(file: string, cwd: string, env: NodeJS.ProcessEnv): Promise<Tool> {
    const find = () => findTool(file, cwd, env)
    const { size = 0, mtimeMs } = statSync(file, { throwIfNoEntry: false }) ?? {}
    const isEngine =
      size > LEAST_ENGINE_BYTES && /\/(terraform|tofu)(-bin)?$/.test(realpathSync(file))
    return isEngine ? cached(this.tools, `${file} ${mtimeMs}`, find) : find()
  }

  /** Exports still unsaved state as the run's `unsaved-state`. Call it once no call is running. */
  async collectLast(): Promise<void> {
    const { ledger } = this.run
    const files = [...this.unsaved].filter(([file]) => existsSync(file))
    if (files.length < this.unsaved.size && isUnsaved(ledger)) notePushed(ledger)
    this.unsaved = new Map(files)
    for (const [file, stack] of files) {
      const copy = await offerUnsaved(this.run, file, unsavedCopyOf(this.exchange, stack)?.file)
      if (copy && stack !== '.') this.notice(stack, 'warning', `Its unsaved state is in ${copy}.`)
    }
  }

  /** Gives a notice that names its stack, unless that is the run's own directory. */
  notice(stack: string, level: Notice['level'], text: string): void {
    noticeOnce(this.run.ledger, level, stack === '.' ? text : `${stack}: ${text}`)
  }

  update(stack: StackRecord): void {
    this.run.ledger.append({ type: 'stack-reported', stack })
  }

  protected enterFailure(entry: FailureRecord): FailureRef {
    const id = this.run.ledger.nextFailureId
    this.run.ledger.append({ type: 'failure-relayed', id, entry })
    return { id, address: entry.address, phase: entry.phase }
  }

  private enter({ record, addresses, stack, caller }: CallReport): void {
    const { engine, providers, notices, predictions, warnings, inFlight, unsavedState } = record
    const { ledger, runtime } = this.run
    const of = ofStack({ stack, caller })
    const named = <T>(items: T[]) => items.map((one) => ({ ...one, ...of }))
    for (const address of addresses) runtime.secrets.addresses.add(address)
    if (engine) ledger.append({ type: 'engine-found', engine })
    ledger.append({ type: 'providers-found', providers })
    for (const { level, text } of notices) this.notice(of.stack ?? '.', level, text)
    for (const prediction of named(predictions)) {
      ledger.append({ type: 'conflict-predicted', prediction })
    }
    for (const entry of named(record.protectedDeletes))
      ledger.append({ type: 'delete-protected', entry })
    for (const warning of named(warnings)) ledger.append({ type: 'warning-relayed', warning })
    for (const leftover of named(record.leftovers))
      ledger.append({ type: 'leftover-found', leftover })
    if (unsavedState) this.unsaved.set(unsavedState, stack)
    if (inFlight.length > 0) ledger.append({ type: 'left-in-flight', operations: named(inFlight) })
  }
}

/** The stack to label a report with. None for the run's own directory, or for a test's call. */
export function ofStack({ stack, caller }: Pick<CallReport, 'stack' | 'caller'>): OfStack {
  const isOfTest = stack.startsWith('/') || (caller.test ?? caller.goPackage) !== undefined
  return stack === '.' || isOfTest ? {} : { stack }
}

export function noticeOnce(ledger: Ledger, level: Notice['level'], text: string): void {
  if (ledger.all('notice').every((one) => one.text !== text)) ledger.notice(level, text)
}
