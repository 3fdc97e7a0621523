import { keyOf } from '../../platforms/platform.js'
import { isOwnObject, refuseReplacingImport } from '../../policy/adoption.js'
import { refuseToLeaveOut } from '../../policy/merge.js'
import type { Refusal } from '../../policy/model.js'
import { listSome } from '../../support/text.js'
import { listingOf } from '../../terraform/plan/listing.js'
import { expressionsOf, type Plan } from '../../terraform/plan/plan.js'
import { isComputed } from '../../terraform/plan/schema.js'
import type { PlanRequest, SavedPlan } from '../../terraform/real-stack.js'
import { invokeByHand } from '../recovery/actions.js'
import { haltOn, type Case } from '../evidence/classify.js'
import { plan as makePlan } from './retry.js'
import { Halt, type Context } from '../stack-run.js'
import type { Contract } from '../contract/contract.js'
import { describeInvocation, describeViolation } from '../contract/describe.js'
import {
  droppedWork,
  guard,
  type Allowances,
  type Verdict,
  type Violation,
} from '../contract/guard.js'
import { guardInvocations, type InvocationViolation } from '../contract/invocations.js'
import type { Inspection } from '../evidence/inspection.js'
import type { Round } from '../recovery/act.js'
import { recordStale } from '../contract/stale.js'
import { refuseUnknowns } from '../evidence/understood.js'

/**
 * Plans what is left of the contract, with the imports of a round of recoveries. Resolves to
 * undefined if nothing is left, and halts if the plan would do anything else.
 */
export class Replan {
  constructor(
    private readonly context: Context,
    private readonly contract: Contract,
    private readonly round: Round,
    private readonly inspection: Inspection,
  ) {}

  async make(): Promise<{ plan: SavedPlan | undefined; isNarrowed: boolean }> {
    const { stack } = this.context
    if (!stack.previewsImports) await this.importAtOnce([...this.round.imports.pending.keys()])
    let saved: SavedPlan | undefined = await makePlan(this.context, this.request)
    const needless = await this.needlessReplacements(saved)
    if (needless.length > 0) {
      await this.importAtOnce(needless)
      saved = await makePlan(this.context, this.request)
    }
    await this.round.confirmImports()
    const { allowed, held } = await this.check(saved)
    if (held.length > 0) {
      const targets = [...new Set(allowed)]
      saved =
        targets.length > 0 ? await makePlan(this.context, { ...this.request, targets }) : undefined
      if (saved) await this.haltIfPulledIn(saved, targets)
      if (saved) await this.haltIfItWouldCrash(saved, held)
    }
    await this.show(saved)
    return { plan: saved, isNarrowed: held.length > 0 }
  }

  private get request(): PlanRequest {
    return { replace: this.contract.pendingReplacements(), imports: this.round.imports.blocks }
  }

  /**
   * Our own objects that the provider would replace only because an import forgets how they were
   * declared, as it does for a manifest whose kind has free-form fields.
   */
  private async needlessReplacements(saved: SavedPlan): Promise<string[]> {
    const { changes } = await saved.details()
    return changes.flatMap(({ address, action, importId }) => {
      const evidence = this.round.imports.pending.get(address)?.one.evidence
      const isMendable = evidence?.handle.lostOnImport && isOwnObject(evidence)
      return action === 'replace' && importId !== undefined && isMendable ? address : []
    })
  }

  private async importAtOnce(addresses: string[]): Promise<void> {
    await this.round.confirmImports()
    await this.round.imports.makeEarly(addresses)
  }

  private async show(saved: SavedPlan | undefined): Promise<void> {
    const changes = (await saved?.details())?.changes ?? []
    const lines = changes
      .filter(({ action, importId }) => action !== 'no-op' || importId !== undefined)
      .map((change) => `\n  ${listingOf(change).action} ${change.address}`)
    const intro = 'The new plan keeps to the first'
    this.context.log.info(
      lines.length > 0 ? `${intro}:${lines.join('')}` : `${intro}, and has nothing left to change.`,
    )
  }

  private async check(saved: SavedPlan, targets?: string[]): Promise<Verdict> {
    const { contract, context } = this
    const plan = await saved.details()
    context.secrets.add(plan.secrets)
    const unknown = refuseUnknowns(plan.unknowns, saved.unknowns)
    if (unknown) {
      this.round.haltOnAny(this.round.cases.map((one) => [one, unknown]))
      throw new Halt({ kind: 'failure', class: 'unknown', message: unknown.reason })
    }
    const judge = (allowances: Allowances): Verdict => {
      const verdict = guard(contract, plan, allowances)
      const dropped = droppedWork(contract, plan, allowances)
      verdict.violations.push(
        ...dropped.filter(({ change }) => targets?.includes(change.address) ?? true),
      )
      return verdict
    }
    const allowances: Allowances = {
      isComputed: () => false,
      imports: new Set(this.round.imports.pending.keys()),
      recreatable: await this.recreatable(plan),
      usesPlanTime: (await context.stack.sources.configuration()).mentions('plantimestamp('),
    }
    let verdict = judge(allowances)
    // The schemas are slow to get, and most plans pass without any value being excused.
    if (verdict.violations.length > 0) {
      const schemas = await context.stack.schemas()
      verdict = judge({
        ...allowances,
        isComputed: (change, path) =>
          isComputed(schemas, change, expressionsOf(plan, change.address), path),
      })
    }
    if (verdict.violations.length > 0) await this.haltOnViolations(verdict.violations)
    const actions = guardInvocations(contract, plan, verdict.held)
    if (actions.violations.length > 0) await this.haltOnInvocations(actions.violations)
    return { ...verdict, held: [...verdict.held, ...actions.held] }
  }

  private async haltOnInvocations(violations: InvocationViolation[]): Promise<never> {
    const dropped = violations.flatMap(({ kind, invocation }) =>
      kind === 'dropped' ? invocation : [],
    )
    for (const violation of violations) {
      const { address, trigger } = violation.invocation
      const advice = dropped.length > 0 ? invokeByHand(dropped) : undefined
      await recordStale(
        this.context,
        trigger?.address ?? address,
        [describeInvocation(violation)],
        advice,
      )
    }
    throw haltOn(this.context)
  }

  private async recreatable(plan: Plan): Promise<Set<string>> {
    const { waitedOut } = this.contract
    const addresses = new Set<string>()
    for (const change of waitedOut.size > 0 ? plan.changes : []) {
      const agreed = this.contract.change(change.address)
      const wasToBeMade = agreed?.action === 'create' || agreed?.action === 'replace'
      if (change.action !== 'create' || !agreed) continue
      if (wasToBeMade && !this.contract.isFinished(agreed)) continue
      const handle = await this.inspection.handleOf(agreed, agreed.before ?? agreed.after)
      const [label, within] = await Promise.all([
        keyOf(handle, handle.label, this.context.cancel),
        keyOf(handle, handle.within ?? '', this.context.cancel),
      ])
      // If this run made it, the deletion that was waited out under its name was the old object's.
      const wentItself = !wasToBeMade && waitedOut.has(label)
      if (wentItself || waitedOut.has(within)) addresses.add(change.address)
    }
    return addresses
  }

  /** A target brings what it depends on into the plan, which may be what had to stay out. */
  private async haltIfPulledIn(saved: SavedPlan, targets: string[]): Promise<void> {
    const { held } = await this.check(saved, targets)
    if (held.length === 0) return
    const refusals = this.round.cases.flatMap((one): [Case, Refusal][] => {
      const { evidence, decision, entry } = one
      const isHeld = evidence !== undefined && held.includes(evidence.address)
      if (decision.step.kind !== 'patch-only' || !isHeld) return []
      entry.lastingFix = decision.step.lastingFix
      return [[one, refuseToLeaveOut(evidence)]]
    })
    this.round.haltOnAny(refusals)
    const fact = `The new plan would change it again, and cannot leave it out, because one of these depends on it: ${listSome(targets)}.`
    for (const address of new Set(held)) await recordStale(this.context, address, [fact])
    throw haltOn(this.context)
  }

  /** OpenTofu panics half-way through such an apply, with its state unsaved. */
  private async haltIfItWouldCrash(saved: SavedPlan, held: string[]): Promise<void> {
    if (this.context.journal.facts.engine?.name !== 'tofu') return
    const omitted = (await saved.details()).conditions.find((one) => one.isOfOmittedOutput)
    if (!omitted) return
    const fact = `The new plan would change it again, and cannot leave it out, because OpenTofu crashes on a plan that leaves out the precondition of ${omitted.address}.`
    for (const address of new Set(held)) await recordStale(this.context, address, [fact])
    throw haltOn(this.context)
  }

  private async haltOnViolations(violations: Violation[]): Promise<never> {
    const { settings } = this.context
    const refusals = violations.flatMap(({ kind, change }): [Case, Refusal][] => {
      const one = this.round.imports.pending.get(change.address)?.one
      if (kind !== 'import-replaces' || !one?.evidence) return []
      return [[one, refuseReplacingImport(one.evidence)]]
    })
    this.round.haltOnAny(refusals)
    for (const violation of violations) {
      const facts = describeViolation(violation, settings.planDetail === 'full')
      await recordStale(this.context, violation.change.address, facts)
    }
    throw haltOn(this.context)
  }
}
