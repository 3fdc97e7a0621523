// How each unit has ended: by its shim's report and, for what happened around that, by Terragrunt's.
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { memoize } from 'es-toolkit/function'
import { z } from 'zod'
import { readDiagnostics } from '../diagnose/log/reader.js'
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { failureStop, refusalOf } from '../record/ledger.js'
import type { StackRecord, Stop } from '../record/record.js'
import { bareStack, stacksOf } from '../record/stacks.js'
import { Halt, type Run } from '../runtime/runtime.js'
import { relativePath } from '../settings/settings.js'
import type { CallReport } from '../suite/exchange/messages.js'
import { configOf, inRepository, repositoryOf, stackName } from '../suite/exchange/place.js'
import { ofStack, Relay } from '../suite/relay.js'
import { permanent } from '../suite/test-failure.js'
import { tryParseJson } from '../support/json.js'
import { plural } from '../support/text.js'
import { describeDiagnostic } from '../terraform/cli/cli.js'
import type { TerragruntLog } from './log.js'
import { UNIT_FLAG } from './orders.js'
import type { Unit } from './terragrunt.js'

const report = z.array(
  z.object({
    Name: z.string(),
    Result: z.string(),
    Reason: z.string().default(''),
    Cause: z.string().default(''),
  }),
)

const BYPASSED = {
  cause: 'Its terraform_binary is not `terraform` or `tofu`, so tf-recover cannot work inside it.',
  nextStep: advice('name-engine-for-unit'),
}
const OF_TERRAGRUNT = {
  cause: 'Terragrunt failed on this unit, outside Terraform.',
  nextStep: advice('fix-unit'),
}

export class Units extends Relay {
  /** Of an `init`, which Terragrunt may get past. */
  private readonly held = new Map<string, CallReport>()

  constructor(
    run: Run,
    exchange: string,
    private readonly command: StackRecord['command'],
  ) {
    super(run, exchange)
  }

  get all(): StackRecord[] {
    return stacksOf(this.run.ledger.events)
  }

  namesWhere(test: (stack: StackRecord) => unknown): string[] {
    return this.all.filter(test).map(({ name }) => name)
  }

  /** With a Git filter, Terragrunt names units from the repository's root. It calls `.` by its folder. */
  readonly nameOf = memoize((given: string): string => {
    const { directory: base } = this.run.settings
    const file = inRepository(given, base)
    const places = [base, repositoryOf(base)].map((one) => path.resolve(one, file))
    const own = given === path.basename(base) ? base : undefined
    const isBelow = (one: string) => one.startsWith(`${base}/`) || one === base
    const home = places.find((one) => configOf(one, base)) ?? own ?? places.findLast(isBelow)
    return stackName(path.resolve(base, home ?? given), base)
  })

  /** Enters a unit that has yet to start. */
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

  /** Enters the units that Terragrunt's report has as failed, or as held back by another. */
  readReport(file: string, graph: readonly Unit[], heard: TerragruntLog): void {
    const runs =
      report.safeParse(existsSync(file) && tryParseJson(readFileSync(file, 'utf8'))).data ?? []
    const known = new Map(this.all.map((one) => [one.name, one]))
    const entries = runs.map((one) => {
      const name = this.nameOf(one.Name)
      return { ...one, stack: known.get(name) ?? this.bare(name) }
    })
    const hasFailed = ({ Result, Reason, stack }: (typeof entries)[number]) =>
      Result === 'failed' ||
      stack.outcome === 'unfinished' ||
      (Reason === 'error ignored' && stack.outcome === 'skipped')
    for (const { stack, Cause } of entries.filter(hasFailed)) {
      if (stack.stop) continue
      // The report has no cause for a unit whose configuration could not be read.
      const stop = this.explain(stack.name, Cause || heard.causeOf(stack.name))
      this.update({ ...stack, outcome: 'failed', stop })
    }
    for (const { stack } of entries.filter(({ Result }) => Result === 'excluded')) {
      this.update({ ...stack, isExcluded: true })
    }
    const failed = new Set(this.namesWhere(({ stop }) => stop))
    for (const { stack } of entries.filter(({ Result }) => Result === 'early exit')) {
      if (failed.has(stack.name)) continue
      const before = [...this.waitedFor(stack.name, graph)].filter((one) => failed.has(one))
      this.update({ ...stack, blockedBy: before.length > 0 ? before : [...failed] })
    }
  }

  /** The end of a run in which a unit has failed; undefined if none has. */
  halt(): Halt | undefined {
    const stops = this.all.flatMap(({ name, stop }) => (stop ? { name, stop } : []))
    const isUnsaved = ({ stop }: { stop: Stop }) =>
      stop.kind === 'failure' && stop.class === 'state-unsaved'
    const first =
      stops.find(isUnsaved) ?? stops.find(({ stop }) => stop.kind === 'failure') ?? stops[0]
    if (!first) return undefined
    const more = stops.length > 1 ? ` (${plural(stops.length - 1, 'more unit')} failed.)` : ''
    const where = first.name === '.' ? '' : `${first.name}: `
    return new Halt({ ...first.stop, message: where + first.stop.message.replace(/$/m, more) })
  }

  /** A destroy goes against the order of dependencies. */
  private waitedFor(name: string, graph: readonly Unit[]): Set<string> {
    const found = new Set([name])
    for (const one of found) {
      for (const { name: unit, dependencies } of graph) {
        if (this.command === 'destroy' && dependencies.includes(one)) found.add(unit)
        if (this.command !== 'destroy' && unit === one)
          dependencies.forEach((next) => found.add(next))
      }
    }
    return found
  }

  private explain(name: string, cause: string): Stop {
    const { root, directory } = this.run.settings
    const ofInit = this.held.get(name)
    if (ofInit?.record.stop) {
      this.enterFailures(ofInit)
      return ofInit.record.stop
    }
    const message = readable(cause) || 'Its call to Terraform ended with no report.'
    const found = cause.includes(`not defined: ${UNIT_FLAG}`) ? BYPASSED : OF_TERRAGRUNT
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

  private enterFailures(call: CallReport): void {
    for (const failure of call.record.failures) this.enterFailure({ ...failure, ...ofStack(call) })
  }

  private bare(name: string): StackRecord {
    const { root, directory } = this.run.settings
    const workingDirectory = relativePath(root, path.resolve(directory, name))
    return bareStack({ name, workingDirectory, command: this.command, outcome: 'skipped' })
  }
}

/** Terraform's errors in one of Terragrunt's or, if there are none, that without its frame. */
export function readable(error: string): string {
  const text = stripVTControlCharacters(error)
  const diagnostics = readDiagnostics(text.replace(/^ {2}/gm, ''))
  const errors = diagnostics.filter(({ severity }) => severity === 'error')
  return (errors.map(describeDiagnostic).join('\n\n') || text)
    .replace(/^(Run failed: )?(\d+ errors|error) occurred:\s*(\* )?/, '')
    .replace(/\/\.terragrunt-cache(\/[\w-]{27}){2}/g, '')
    .trim()
}
