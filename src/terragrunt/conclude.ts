// Once Terragrunt has exited, decides whether the run passes, and saves the units' plans.
import { union } from 'es-toolkit/array'
import { pick } from 'es-toolkit/object'
import { NO_CHANGES } from '../engine/contract/describe.js'
import { input, term } from '../messages/inputs.js'
import { reason } from '../messages/reasons.js'
import { failureStop } from '../record/ledger.js'
import type { StackRecord, Stop } from '../record/record.js'
import { Halt, type Run } from '../runtime/runtime.js'
import { HAS_CHANGES, HAS_DRIFT } from '../runtime/stopping.js'
import { relativePath } from '../settings/settings.js'
import { UserError } from '../support/errors.js'
import { listSome } from '../support/text.js'
import type { Exit } from '../terraform/cli/process.js'
import { unitCommandOf } from './arguments.js'
import type { TerragruntLog } from './log.js'
import { savePlans, type Plans } from './plans.js'
import { readable, type Units } from './units.js'

const LISTED = ['hasChanges', 'toAdd', 'toChange', 'toDestroy', 'changes'] as const

const DETAILED_EXIT: Stop = {
  kind: 'changes',
  message: `The plan has changes, and a unit's extra_arguments has -detailed-exitcode. To keep this ${term('step')} green, remove that flag and use the "changes" output.`,
}

export interface TerragruntExit {
  units: Units
  terragruntLog: TerragruntLog
  exit: Exit
  reportFile: string
}

export async function conclude(run: Run, ending: TerragruntExit): Promise<void> {
  const { settings, ledger } = run
  const { units, terragruntLog, exit } = ending
  const { reviewed } = units
  units.readReport(ending.reportFile, terragruntLog)
  for (const text of terragruntLog.warnings) ledger.notice('warning', text)
  if (!reviewed && unitCommandOf(settings).command !== 'destroy') noteBases(run, units)
  warnOfExcluded(run, units)
  if (reviewed) countUnreached(reviewed, units)
  const halt = units.halt()
  if (halt?.stop.kind === 'failure' && halt.stop.code === 'protected') warnOfApplied(run, units)
  if (halt) throw halt
  // Terragrunt exits with 2 for `-detailed-exitcode` in a unit's `extra_arguments`, and when it panics.
  const hasFailed = terragruntLog.error !== undefined || terragruntLog.crash.length > 0
  const tellsOfChanges = exit === 2 && settings.command === 'plan' && !hasFailed
  if (exit !== 0 && !tellsOfChanges) {
    const said = readable(
      terragruntLog.error ?? `It exited with ${exit}.\n${terragruntLog.crash.join('\n')}`,
    )
    throw new Halt(failureStop('permanent', reason('terragrunt-failed', said)))
  }
  const ran = units.all.filter(({ outcome }) => outcome !== 'skipped')
  if (reviewed) requireAllApplied(reviewed, units)
  if (ran.length === 0) {
    if (units.known().length === 0) {
      throw new UserError(
        `${input('working-directory')} is ${settings.workingDirectory}, which has no Terragrunt units.`,
      )
    }
    if (unitCommandOf(settings).command === 'destroy' && !reviewed && units.all.length === 0) {
      throw new UserError('The filter selects no unit, so nothing was destroyed.')
    }
    if (units.all.length === 0) ledger.notice('warning', 'No unit was selected.')
    const plan = { ...NO_CHANGES, file: settings.planFile ?? null }
    ledger.append({ type: 'plan-adopted', plan })
  }
  if (settings.command === 'plan') await finishPlan(run, units, ran, tellsOfChanges)
}

/** Records which units used mock outputs, or outputs that this plan will change. */
function noteBases({ settings, ledger }: Run, units: Units): void {
  const ran = units.all.filter(({ outcome }) => outcome === 'clean' || outcome === 'recovered')
  const isPlan = settings.command === 'plan'
  const { destroys } = unitCommandOf(settings)
  // A unit's outputs may also change if it has later stages, or if it will be planned again.
  const changing = new Set<string>()
  for (const [unit, { changesOutputs, record, basis }] of units.tries) {
    const isOpen =
      record.stages[0] ?? basis?.mockedBy[0] ?? basis?.targets.find((one) => changing.has(one))
    if (changesOutputs || isOpen !== undefined) changing.add(unit)
  }
  for (const stack of ran) {
    const { basis, isRemoved } = units.tries.get(stack.name) ?? {}
    // Mocks do no harm in a destroy that has nothing to destroy.
    if (!basis || (destroys && !stack.plan?.hasChanges)) continue
    const { targets, mockedBy } = basis
    const ordered = units.facts.queue?.find(({ name }) => name === stack.name)?.dependencies ?? []
    // A unit is destroyed before its dependencies, so their outputs are still the same.
    const awaits =
      isPlan && !destroys && !isRemoved
        ? union(targets, ordered).filter((one) => changing.has(one))
        : []
    if (mockedBy.length + awaits.length > 0) units.update({ ...stack, mockedBy, awaits })
  }
  const atApply =
    settings.maxStages > 1 && !destroys
      ? 'plans each again after its dependencies, and allows only the addresses and actions shown here'
      : `stops at them. Plan again once their dependencies are applied, or set ${input('max-stages')} to 2`
  const mocked = listSome(units.namesWhere(({ mockedBy }) => mockedBy.length > 0))
  if (!mocked) return
  ledger.notice(
    'warning',
    isPlan
      ? `These units were planned with mock outputs, so their values are not real: ${mocked}. An apply of this plan ${atApply}.`
      : `These units were applied with mock outputs, as their configuration allows: ${mocked}.`,
  )
}

/** It is a warning in a destroy or a reviewed apply, where the user expects those units to change. */
function warnOfExcluded({ settings, ledger }: Run, units: Units): void {
  const names = listSome(units.namesWhere(({ isExcluded }) => isExcluded))
  if (!names) return
  const text = `Terragrunt has excluded these units, so they are left as they are: ${names}.`
  ledger.notice((units.reviewed ?? unitCommandOf(settings).destroys) ? 'warning' : 'info', text)
}

/**
 * With no reviewed plan, `protect` is checked unit by unit, so its stop does not mean that
 * nothing has changed.
 */
function warnOfApplied({ ledger }: Run, units: Units): void {
  const names = listSome(
    units.namesWhere(({ plan }) => plan?.changes.some(({ done }) => done)),
    20,
  )
  if (!names) return
  ledger.notice(
    'warning',
    `Changes were applied in these units, although ${input('protect')} has stopped the run: ${names}. ` +
      `To check every unit before any is applied, plan with a ${input('plan-file')} and apply that.`,
  )
}

/** Adds the reviewed changes of units that did not run, so that the totals match the reviewed plan. */
function countUnreached(reviewed: Plans, units: Units): void {
  const listings = new Map(reviewed.units.map(({ name, listing }) => [name, listing]))
  for (const stack of units.all.filter(({ plan, isExcluded }) => !plan && !isExcluded)) {
    const listing = listings.get(stack.name)
    if (listing) units.update({ ...stack, plan: { ...NO_CHANGES, ...listing } })
  }
}

function requireAllApplied(reviewed: Plans, units: Units): void {
  const reached = units.namesWhere(({ outcome, isExcluded }) => outcome !== 'skipped' || isExcluded)
  const missed = reviewed.units
    .filter(({ name }) => !reached.includes(name))
    // Another merge may have deleted a unit that this plan leaves as it is.
    .filter(({ name, listing }) => listing.hasChanges || units.known().includes(name))
    .map(({ name }) => name)
  if (missed.length === 0) return
  for (const name of missed) units.expect(name)
  throw new Halt(failureStop('stale-plan', reason('units-not-run', missed)))
}

async function finishPlan(run: Run, units: Units, ran: readonly StackRecord[], mustTell: boolean) {
  const { settings, ledger } = run
  const { planFile, root, directory, failOnChanges } = settings
  if (planFile !== undefined) {
    await savePlans(run, units.exchange, {
      workingDirectory: relativePath(root, directory),
      destroys: unitCommandOf(settings).destroys,
      // A unit whose error Terragrunt has ignored has no plan.
      units: ran.flatMap(({ name, mockedBy, awaits, plan, stop }) => {
        const { basis } = units.tries.get(name) ?? {}
        if (stop !== null || !basis) return []
        const listing = pick(plan ?? NO_CHANGES, LISTED)
        const digests = pick(basis, ['inputs', 'outputs', 'source'])
        return { name, mockedBy, awaits: union(awaits, basis.merged), listing, ...digests }
      }),
    })
    ledger.append({ type: 'plans-filed', file: planFile })
  }
  if (settings.failOnDrift && ran.some(({ plan }) => plan?.drift)) throw new Halt(HAS_DRIFT)
  if (failOnChanges && ran.some(({ plan }) => plan?.hasChanges)) throw new Halt(HAS_CHANGES)
  if (mustTell) throw new Halt(DETAILED_EXIT)
}
