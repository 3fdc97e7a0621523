// Tracks each unit's result: from our own run of it and, for hooks and skipped units, from
// Terragrunt's report.
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { intersection, union } from 'es-toolkit/array'
import { z } from 'zod'
import { readDiagnostics } from '../diagnose/log/reader.js'
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { failureStop, refusalOf } from '../record/ledger.js'
import type {
  FailureRecord,
  PlannedChange,
  RunRecord,
  StackRecord,
  Stop,
} from '../record/record.js'
import { bareStack, stacksOf } from '../record/stacks.js'
import type { Log } from '../runtime/log.js'
import { Halt, type Run } from '../runtime/runtime.js'
import { relativePath, type Restored, type StackPlace } from '../settings/settings.js'
import type { CallReport } from '../suite/exchange/messages.js'
import { configOf, stackPlaceOf, stackName, unitsUnder, WORKTREE } from '../suite/exchange/place.js'
import { ofStack, Relay } from '../suite/exchange/relay.js'
import { permanent } from '../suite/test-failure.js'
import { textIfThere } from '../support/directory.js'
import { tryParseJson } from '../support/json.js'
import { once } from '../support/lazy.js'
import { plural } from '../support/text.js'
import { describeDiagnostic } from '../terraform/cli/cli.js'
import { checkLines, unitCommandOf, GUARD, requireOneUnit } from './arguments.js'
import type { UnitBasis } from './basis.js'
import { mayIgnore } from './errors.js'
import { TerragruntFacts } from './facts.js'
import type { TerragruntLog } from './log.js'
import type { Plans } from './plans.js'
import { refuseBlindDestroy } from './protect.js'
import { readRestoredUnits } from './restore.js'

const report = z.array(
  z.object({
    Name: z.string(),
    Result: z.string(),
    Reason: z.string().default(''),
    Cause: z.string().default(''),
  }),
)

const BYPASSED = {
  cause: "This unit's terraform_binary is not `terraform` or `tofu`, so tf-recover cannot run it.",
  nextStep: advice('name-engine-for-unit'),
}
const OF_TERRAGRUNT = {
  cause: 'Terragrunt failed on this unit, outside Terraform.',
  nextStep: advice('fix-unit'),
}

const RETRIED = {
  status: 'recovered',
  recovery: 'wait',
  refusal: null,
  refusalCode: null,
  nextStep: null,
} as const

/** Opens a plain-text log that prints through `write`. */
export type OpenLog = (write: (text: string) => void, env: NodeJS.ProcessEnv) => Log

/** The latest plan, apply or destroy of a unit. */
export interface Try {
  record: RunRecord
  basis?: UnitBasis
  changesOutputs: boolean
  /** A Git filter has found it deleted, so it is destroyed by a run that applies the others. */
  isRemoved: boolean
  /** This try or an earlier one has begun to change an object. */
  hasWritten: boolean
  /** Of the last try that got as far as a plan. */
  changes?: PlannedChange[]
  /** Why a retry could do harm. */
  obstacle?: string
}

export class Units extends Relay {
  readonly facts: TerragruntFacts
  readonly tries = new Map<string, Try>()
  /** The units whose outputs Terragrunt has read before their reviewed changes were applied. */
  private readonly readEarly: { unit: string; file: string }[] = []
  /** By unit, its file of `restore-state`. */
  restored = new Map<string, Restored>()
  /**
   * By unit, the report of a failed `init`. It counts only if the unit fails, since Terragrunt may
   * retry.
   */
  private readonly held = new Map<string, CallReport>()
  /** By unit, the failures that its latest try has ended on, by their ids. */
  private readonly open = new Map<string, Map<number, FailureRecord>>()
  /** The units for which tf-recover has refused a call. */
  readonly refused = new Set<string>()
  private readonly ignored = new Set<string>()
  private admission: Promise<void> | undefined

  constructor(
    run: Run,
    exchange: string,
    readonly openLog: OpenLog,
    readonly reviewed?: Plans,
  ) {
    super(run, exchange)
    this.facts = new TerragruntFacts(run.settings.directory, {
      queued: (units) => units.forEach((one) => one.isExcluded || this.expect(one.name)),
      outputs: (unit, json, file) => {
        const isToChange = reviewed?.units.some(
          (one) => one.name === unit && one.listing.hasChanges,
        )
        if (isToChange && !this.tries.has(unit)) this.readEarly.push({ unit, file })
        return this.handOutputs(json)
      },
    })
  }

  private get command(): StackRecord['command'] {
    return unitCommandOf(this.run.settings, this.reviewed).command
  }

  get all(): StackRecord[] {
    return stacksOf(this.run.ledger.events)
  }

  namesWhere(test: (stack: StackRecord) => unknown): string[] {
    return this.all.filter(test).map(({ name }) => name)
  }

  /**
   * Terragrunt caches outputs by path, so those read in a Git filter's copy reach only that copy's
   * units.
   */
  readEarlyFor(name: string): string[] {
    const own = this.facts.filesOf(name)
    return this.readEarly.flatMap(({ unit, file }) => {
      const copy = WORKTREE.exec(file)?.[0]
      return copy && own.length > 0 && !own.some((one) => one.startsWith(copy)) ? [] : unit
    })
  }

  /** All units, including those that a filter has left out. */
  readonly known = once((): string[] => {
    const { directory } = this.run.settings
    const queued = (this.facts.queue ?? []).map(({ name }) => name)
    return union(
      queued,
      unitsUnder(directory).map((home) => stackName(home, directory)),
    )
  })

  /**
   * Checks the inputs against the units, once Terragrunt has picked them. No call is served before
   * that.
   */
  async admit(isOver = false): Promise<void> {
    const { run, facts, reviewed } = this
    const check = async () => {
      const queue = facts.queue ?? []
      const running = queue.flatMap((one) => (one.isExcluded ? [] : one.name))
      requireOneUnit(run.settings, running)
      if (!reviewed && this.command === 'destroy') refuseBlindDestroy(run.settings, running)
      checkLines(run, this.known)
      const selected = queue.map(({ name }) => name)
      this.restored = await readRestoredUnits(run, selected, this.known, reviewed)
    }
    if (facts.queue ?? isOver) await (this.admission ??= check())
  }

  /** Undefined if `directory` is no copy of a unit. */
  placeOf(directory: string): StackPlace | undefined {
    const base = this.run.settings.directory
    const name = this.facts.unitIn(directory)
    if (name !== undefined) return { name, home: path.resolve(base, name), isUnit: true }
    const place = stackPlaceOf(directory, base)
    return place.isUnit ? place : undefined
  }

  /** Records a unit as skipped, until it starts. */
  expect(name: string): void {
    if (this.run.ledger.all('stack-reported').every(({ stack }) => stack.name !== name)) {
      this.update(this.bare(name))
    }
  }

  protected onReport(call: CallReport): void {
    const left = call.record.failures.filter(({ status }) => status !== 'recovered')
    if (left.some(({ phase }) => phase === 'init')) this.held.set(call.stack, call)
    else this.enterFailures(call)
  }

  /**
   * Records the units that Terragrunt's report lists as failed, excluded, or skipped after
   * another's failure.
   */
  readReport(file: string, terragruntLog: TerragruntLog): void {
    const runs = report.safeParse(tryParseJson(textIfThere(file))).data ?? []
    const known = new Map(this.all.map((one) => [one.name, one]))
    const entries = runs.map((one) => {
      const name = this.facts.nameOf(one.Name)
      return { ...one, stack: known.get(name) ?? this.bare(name) }
    })
    for (const { stack, Result, Reason, Cause } of entries) {
      const { name, outcome, stop } = stack
      if (stack.blockedBy.length > 0) continue
      const isIgnored = Reason === 'error ignored'
      if (isIgnored && !this.cannotBeIgnored(name)) this.ignore(name, Cause)
      if (stop) continue
      const isUnseen = Result === 'succeeded' && outcome === 'skipped'
      const isUnreviewed = this.reviewed?.units.every((one) => one.name !== name) ?? false
      if (Result === 'excluded' || (isUnseen && this.facts.notRun.has(name))) {
        this.update({ ...stack, isExcluded: true })
      } else if (Result === 'failed' || outcome === 'unfinished' || (isUnseen && !isUnreviewed)) {
        // The report has no cause for a unit whose configuration could not be read.
        const cause = (!isIgnored && Cause) || terragruntLog.causeOf(name)
        this.update({
          ...stack,
          outcome: 'failed',
          stop: this.explain(name, cause, isUnseen && !isIgnored),
        })
      }
    }
    const failed = new Set(this.namesWhere(({ stop }) => stop))
    for (const { stack } of entries.filter(({ Result }) => Result === 'early exit')) {
      if (failed.has(stack.name)) continue
      const before = [...this.waitedFor(stack.name)].filter((one) => failed.has(one))
      this.update({ ...stack, blockedBy: before.length > 0 ? before : [...failed] })
    }
  }

  /** The error that ends the run if a unit has failed; undefined if none has. */
  halt(): Halt | undefined {
    const stops = this.all.flatMap(({ name, stop }) =>
      stop && !this.ignored.has(name) ? { name, stop } : [],
    )
    const isUnsaved = ({ stop }: { stop: Stop }) =>
      stop.kind === 'failure' && stop.class === 'state-unsaved'
    const first =
      stops.find(isUnsaved) ?? stops.find(({ stop }) => stop.kind === 'failure') ?? stops[0]
    if (!first) return undefined
    const more = stops.length > 1 ? ` (${plural(stops.length - 1, 'more unit')} failed.)` : ''
    const where = first.name === '.' ? '' : `${first.name}: `
    return new Halt({ ...first.stop, message: where + first.stop.message.replace(/$/m, more) })
  }

  /**
   * The units before this one whose failure cannot be ignored. Terragrunt goes on past them if an
   * `ignore` block matches, or with `--queue-ignore-errors`.
   */
  blockersOf(name: string): string[] {
    const stopped = union([...this.tries.keys()], [...this.refused]).filter(
      (one) => one !== name && this.cannotBeIgnored(one),
    )
    return stopped.length > 0 ? intersection(stopped, [...this.waitedFor(name)]) : []
  }

  private cannotBeIgnored(name: string): boolean {
    const record = this.tries.get(name)?.record
    return record?.stop ? !mayIgnore(record) : this.refused.has(name)
  }

  private ignore(name: string, block: string): void {
    this.ignored.add(name)
    this.notice(
      name,
      'warning',
      `This unit failed, but its ignore block "${block}" matches the error, so it does not fail the run.`,
    )
  }

  /** The unit and all that run before it: its dependencies or, in a destroy, its dependents. */
  private waitedFor(name: string): Set<string> {
    const found = new Set([name])
    for (const one of found) {
      for (const { name: unit, dependencies } of this.facts.queue ?? []) {
        if (this.command === 'destroy' && dependencies.includes(one)) found.add(unit)
        if (this.command !== 'destroy' && unit === one)
          dependencies.forEach((next) => found.add(next))
      }
    }
    return found
  }

  /** With `isUnseen`, Terragrunt says that the unit succeeded, though it never called the shim. */
  private explain(name: string, cause: string, isUnseen: boolean): Stop {
    const { root, directory } = this.run.settings
    const ofInit = this.held.get(name)
    if (ofInit?.record.stop) {
      this.enterFailures(ofInit)
      return ofInit.record.stop
    }
    const message =
      readable(cause) || 'The unit ended before Terraform gave a result. Read its log.'
    // An engine that is called past the shim refuses the guard flag in these words.
    const found = isUnseen || cause.includes(`not defined: ${GUARD}`) ? BYPASSED : OF_TERRAGRUNT
    this.enterFailure({
      ...permanent('terragrunt', found.cause, message, found.nextStep),
      phase: this.command === 'plan' ? 'plan' : 'apply',
      status: 'stopped',
      occurrences: 1,
      recovery: null,
      actions: [],
      actionCodes: [],
      seconds: 0,
      warning: null,
      ...refusalOf(reason('unit-not-run-again')),
      location: configOf(path.resolve(directory, name), root),
      ...(name !== '.' && { stack: name }),
    })
    return failureStop('permanent', reason('unit-not-run-again'), found.cause)
  }

  /** After Terragrunt's retry, each earlier failure has either happened again or is recovered. */
  private enterFailures(call: CallReport): void {
    const { ledger } = this.run
    const earlier = this.open.get(call.stack) ?? new Map<number, FailureRecord>()
    const open = new Map<number, FailureRecord>()
    for (const failure of call.record.failures) {
      const [id = ledger.nextFailureId, same] =
        [...earlier].find(
          ([, one]) => one.address === failure.address && one.rule === failure.rule,
        ) ?? []
      const occurrences = failure.occurrences + (same?.occurrences ?? 0)
      const entry = { ...failure, ...ofStack(call), occurrences }
      ledger.append({ type: 'failure-relayed', id, entry })
      earlier.delete(id)
      if (entry.status !== 'recovered') open.set(id, entry)
    }
    // A retry also runs `init` again. Only a successful try shows that the earlier failures are over.
    const isOver = this.tries.get(call.stack)?.record.stop === null
    this.open.set(call.stack, isOver ? open : new Map([...earlier, ...open]))
    if (!isOver || earlier.size === 0) return
    for (const [id, entry] of earlier) {
      ledger.append({ type: 'failure-relayed', id, entry: { ...entry, ...RETRIED } })
    }
    const stack = this.all.find(({ name }) => name === call.stack) ?? this.bare(call.stack)
    this.update({ ...stack, outcome: 'recovered', recoveries: stack.recoveries + earlier.size })
  }

  bare(name: string): StackRecord {
    const { root, directory } = this.run.settings
    const workingDirectory = relativePath(root, path.resolve(directory, name))
    return bareStack({ name, workingDirectory, command: this.command, outcome: 'skipped' })
  }
}

/**
 * The Terraform errors that a Terragrunt error quotes or, if there are none, its text without
 * the preamble.
 */
export function readable(error: string): string {
  const text = stripVTControlCharacters(error)
  const diagnostics = readDiagnostics(text.replace(/^ {2}/gm, ''))
  const errors = diagnostics.filter(({ severity }) => severity === 'error')
  return (errors.map(describeDiagnostic).join('\n\n') || text)
    .replace(/^(Run failed: )?(\d+ errors|error) occurred:\s*(\* )?/, '')
    .replace(/\/\.terragrunt-cache(\/[\w-]{27}){2}/g, '')
    .trim()
}
