// Compares a reviewed plan with a new plan to find how much of it is done. Does no I/O. The guard
// then checks the changes that are still open, as it does for any later plan.
import { input } from '../../messages/inputs.js'
import { traitsOf } from '../../platforms/traits.js'
import type { Path } from '../../support/json.js'
import { blockOf, moduleInstanceOf } from '../../terraform/address.js'
import { isChange, type Plan, type ResourceChange } from '../../terraform/plan/plan.js'
import type { StateInstance } from '../../terraform/state/state.js'
import { isVolatile, touches } from './changes.js'
import { after, before, beforeAt, at, differences, isSame, whereSet } from './compare.js'
import { provesSameObject } from './same-object.js'
import { doubtsOnOutputs } from './survey-outputs.js'
import type { OtherValues, Violation } from './verdict.js'

export interface SurveyFacts {
  instances: readonly StateInstance[]
  /** Whether the configuration, and not the provider, decides a value. */
  counts(change: ResourceChange, path: Path): boolean
  /** Whether the configuration, as it is now, leaves an argument out. */
  isLeftOut(change: ResourceChange, path: Path): boolean
  /** If true, a no-op in the new plan proves that the object has the reviewed values. */
  isSameConfiguration: boolean
  usesPlanTime: boolean
  /** No other run has written state since the plan, so each object is the one that was reviewed. */
  isSameState?: boolean
  /** The addresses whose changes the journal shows to be made, whatever state looks like now. */
  done?: ReadonlySet<string>
  /** The addresses in this step's `taint` input. */
  taints: readonly string[]
  /** The tainted objects that `keep` saves from their reviewed replacement. */
  keeps?: readonly string[]
}

/** A reason to stop that is not one of the guard's violations. */
export interface Doubt {
  address: string
  fact: string
  values?: OtherValues[]
}

export interface Survey {
  done: ResourceChange[]
  /** The done addresses that every plan would change again, as with `timestamp()`. */
  volatile: string[]
  /** The creates of an earlier try that failed, and left their objects in state. */
  tainted: ResourceChange[]
  /** Values that a refresh read on `tainted` objects, unset in the plan. See `doubtsOnDefaults`. */
  defaults: OtherValues[]
  open: ResourceChange[]
  /** Resources whose existing object is kept. Those that need an update are also in `open`. */
  kept: { address: string; isSpared: boolean }[]
  /** Drifted resources that the reviewed plan does not change. Empty unless all is done. */
  drifted: string[]
  violations: Violation[]
  doubts: Doubt[]
}

type Completion = 'done' | 'tainted' | 'open' | { doubt: string; values?: OtherValues[] }

const ANOTHER = { doubt: 'It is no longer the object that was reviewed.' }
const LOOKS_ALIKE = {
  doubt:
    'Its replacement would look exactly the same, so tf-recover cannot tell whether it has already been replaced.',
}
const TAINTED = 'replace_because_tainted'

export function survey(reviewed: Plan, now: Plan, facts: SurveyFacts): Survey {
  const found: Survey = {
    done: [],
    volatile: [],
    tainted: [],
    defaults: [],
    open: [],
    kept: [],
    drifted: [],
    violations: [],
    doubts: [],
  }
  const keyOf = ({ address, deposed = '' }: ResourceChange) => `${deposed} ${address}`
  const byKey = (changes: ResourceChange[]) => new Map(changes.map((one) => [keyOf(one), one]))
  const agreedChanges = byKey(reviewed.changes.filter(isChange))
  const [laterChanges, drift] = [byKey(now.changes), byKey(now.drift)]
  const surveyor = new Surveyor(facts)
  let hasBeenTried = false

  for (const [key, agreed] of agreedChanges) {
    if (agreed.mode !== 'managed') continue
    const later = laterChanges.get(key)
    const completion = surveyor.completionOf(agreed, later, drift.get(key))
    const isSpared = later !== undefined && surveyor.isSpared(agreed, later)
    if (later && (isSpared || (completion === 'done' && surveyor.isLeftHalfDone(agreed, later)))) {
      found.kept.push({ address: agreed.address, isSpared })
      if (later.action !== 'no-op') found.open.push(agreed)
      continue
    }
    if (typeof completion === 'string') found[completion].push(agreed)
    else
      found.doubts.push({
        address: agreed.address,
        fact: completion.doubt,
        values: completion.values,
      })
    const read = later && completion === 'tainted' ? surveyor.otherValues(agreed, later) : undefined
    if (read?.paths[0]) found.defaults.push(read)
    if (completion !== 'done' || !later) continue
    // Only a finished `-replace` proves that this plan ran: another merge could make any
    // other change.
    hasBeenTried ||= facts.isSameConfiguration && agreed.reason === 'replace_by_request'
    const violation = surveyor.departureOfDone(agreed, later)
    if (violation) found.violations.push(violation)
    else if (later.action !== 'no-op') found.volatile.push(agreed.address)
  }
  for (const change of now.changes) {
    if (change.mode !== 'managed' || !isChange(change) || agreedChanges.has(keyOf(change))) continue
    const agreed = agreedChanges.get(keyOf({ ...change, deposed: undefined }))
    const isOldHalf =
      change.deposed &&
      agreed?.action === 'replace' &&
      provesSameObject(agreed, change.before) === true
    if (!isOldHalf) found.violations.push({ kind: 'unplanned', change })
  }
  const isIdle = found.open.length + found.tainted.length === 0
  const unproven = doubtsOnVolatile(found, hasBeenTried, facts)
  found.done = found.done.filter((one) => unproven.every(({ address }) => address !== one.address))
  found.doubts.push(...unproven, ...doubtsOnTainted(found, facts), ...doubtsOnMissing(found, facts))
  found.doubts.push(...doubtsOnOutputs(reviewed, now, !isIdle || found.volatile.length > 0))
  // With nothing left to apply, drift in other resources is no reason to stop.
  const hasOnlyDrifted = ({ change }: Violation) =>
    drift.has(keyOf(change)) && !agreedChanges.has(keyOf(change))
  const hasOutputs = now.outputs.some(({ isChanged, isKnown }) => isChanged && isKnown)
  if (isIdle && !hasOutputs && found.violations.every(hasOnlyDrifted)) {
    found.drifted = found.violations.splice(0).map(({ change }) => change.address)
  }
  const wasRead = ({ address }: ResourceChange) =>
    laterChanges.get(` ${address}`)?.action !== 'read' ||
    (isIdle && facts.instances.some((one) => one.address === address))
  const reads = [...agreedChanges.values()].filter(({ mode }) => mode === 'data')
  found.done.push(...reads.filter(wasRead))
  return found
}

/** The blocks that an object in state depends on. */
const needsOf = ({ instances }: SurveyFacts, address: string) =>
  instances.find((one) => one.address === address)?.dependencies ?? []

class Surveyor {
  constructor(private readonly facts: SurveyFacts) {}

  completionOf(agreed: ResourceChange, later?: ResourceChange, drift?: ResourceChange): Completion {
    const { address, action, deposed } = agreed
    if (deposed === undefined && this.facts.done?.has(address)) return 'done'
    if (deposed !== undefined || action === 'delete' || action === 'forget') {
      if (!later) return 'done'
      const isOld = later.before ? provesSameObject(agreed, later.before) : true
      if (isOld === false) return ANOTHER
      // A look-alike is no risk for a deposed object (unique key) or a forget (destroys nothing).
      return isOld || deposed !== undefined || later.action !== 'delete' ? 'open' : this.ofLookAlike
    }
    if (!later || action === 'unknown') return 'open'
    if (action === 'no-op') return (later.importId ?? later.previousAddress) ? 'open' : 'done'
    if (later.before === null) {
      const wasMade =
        drift && (action === 'create' || provesSameObject(agreed, drift.before) === false)
      const wasWhole = !this.facts.instances.some((it) => it.address === address && it.tainted)
      return wasMade && wasWhole ? { doubt: 'It was created, and has been deleted since.' } : 'open'
    }
    if (action === 'create') return this.ofNewObject(agreed, later, drift)
    if (action === 'replace') return this.ofReplacement(agreed, later, drift)
    if (provesSameObject(agreed, later.before) === false) return ANOTHER
    const isDone = later.action === 'no-op' || this.hasMovedOn(agreed, later)
    return isDone && !later.importId && !later.previousAddress ? 'done' : 'open'
  }

  /** Whether the resource was to be replaced only for a taint that `keep` has since removed. */
  isSpared(agreed: ResourceChange, later: ResourceChange): boolean {
    const { keeps = [] } = this.facts
    const isAsked = agreed.action !== 'replace' || agreed.reason === 'replace_by_request'
    if (isAsked || !['no-op', 'update'].includes(later.action)) return false
    if (provesSameObject(agreed, later.before) === false) return false
    const needs = needsOf(this.facts, agreed.address)
    const isUnchanged = !this.hasMovedOn(agreed, later)
    return keeps.some((it) => it === agreed.address || (needs.includes(blockOf(it)) && isUnchanged))
  }

  /** Whether state has the reviewed values, but marks the operation that set them as failed. */
  isLeftHalfDone(agreed: ResourceChange, later: ResourceChange): boolean {
    const isUnfinished = traitsOf(agreed.type).isUnfinished?.(later.before) === true
    return isUnfinished && later.action === 'update' && this.unmet(agreed, later).length === 0
  }

  /** A violation if a resource whose reviewed change is done differs, or would change again. */
  departureOfDone(agreed: ResourceChange, change: ResourceChange): Violation | undefined {
    if (agreed.action === 'no-op' && change.action === 'no-op') return undefined
    if (change.action === 'no-op') {
      const paths = this.facts.isSameConfiguration ? [] : this.unmet(agreed, change)
      return paths.length > 0 ? { kind: 'values', agreed, change, side: 'after', paths } : undefined
    }
    const counts = (path: Path) => this.facts.counts(change, path)
    const isRepeat =
      !traitsOf(change.type).isUnfinished?.(change.before) &&
      isVolatile(change, { agreed, counts, usesPlanTime: this.facts.usesPlanTime })
    return isRepeat ? undefined : { kind: 'unplanned', change }
  }

  /** The object's non-empty values that differ from `expected`. */
  otherValues(
    agreed: ResourceChange,
    change: ResourceChange,
    expected = after(agreed),
  ): OtherValues {
    const isOther = (path: Path) =>
      Boolean(beforeAt(change, path).known) && this.facts.counts(agreed, path)
    return { agreed, change, paths: differences(expected, before(change), true).filter(isOther) }
  }

  private ofNewObject(
    agreed: ResourceChange,
    later: ResourceChange,
    drift?: ResourceChange,
  ): Completion {
    if (later.importId !== undefined) return 'open'
    if (later.reason !== TAINTED) return 'done'
    if (this.facts.taints.includes(agreed.address)) {
      return { doubt: `It is tainted, perhaps by ${input('taint')} once this plan was applied.` }
    }
    // A partly created object may lack values, but has no different ones. State has what
    // its create was given. The refresh also reads API defaults, so compare it only where
    // the plan sets a value.
    const recorded = drift ? { ...later, before: drift.before } : later
    const values = [
      this.otherValues(agreed, later, whereSet(after(agreed))),
      this.otherValues(agreed, recorded),
    ]
    return values.some(({ paths }) => paths.length > 0)
      ? { doubt: 'It is tainted, and has other values than this plan would have given it.', values }
      : 'tainted'
  }

  private ofReplacement(
    agreed: ResourceChange,
    later: ResourceChange,
    drift?: ResourceChange,
  ): Completion {
    const isOld = provesSameObject(agreed, later.before)
    if (isOld === false) return this.ofNewObject(agreed, later, drift)
    if (agreed.reason === TAINTED) {
      if (later.reason === TAINTED) return isOld ? 'open' : this.ofLookAlike
      return isOld ? { doubt: 'It has been untainted since the review.' } : 'done'
    }
    if (isOld) return 'open'
    const isNew = later.reason === TAINTED || this.hasMovedOn(agreed, later)
    return isNew ? this.ofNewObject(agreed, later, drift) : this.ofLookAlike
  }

  /** The result for an object to destroy that cannot be told apart from its replacement. */
  private get ofLookAlike(): Completion {
    return this.facts.isSameState ? 'open' : LOOKS_ALIKE
  }

  /** Whether the object has lost an old value that the change removes, and has all new ones. */
  private hasMovedOn(agreed: ResourceChange, later: ResourceChange): boolean {
    const isLost = (path: Path) => touches(agreed, path) && this.facts.counts(agreed, path)
    const hasLost = differences(before(agreed), before(later), true).some(isLost)
    return hasLost && this.unmet(agreed, later).length === 0
  }

  /** The paths at which the object lacks a value that the reviewed change sets. */
  private unmet(agreed: ResourceChange, later: ResourceChange): Path[] {
    const wanted = whereSet(after(agreed))
    // An unset value with no diff is an API default, unless the reviewed update was to remove it.
    const isDefault = (path: Path) =>
      later.action === 'no-op' &&
      at(wanted, ...path).unknown === true &&
      this.facts.isLeftOut(agreed, path) &&
      !(agreed.action === 'update' && isSame(beforeAt(agreed, path), beforeAt(later, path)))
    return differences(after(agreed), before(later), true)
      .filter((path) => this.facts.counts(agreed, path) && !isDefault(path))
      .filter((path) => agreed.action !== 'update' || touches(agreed, path))
  }
}

/**
 * Finds manual edits among `defaults`. A provider leaves an API default alone but reverts a manual
 * edit, and only a plan of the untainted object shows which of the two a value is.
 */
export function doubtsOnDefaults({ defaults }: Survey, next: Plan): Doubt[] {
  return defaults.flatMap((read) => {
    const { address } = read.agreed
    const update = next.changes.find((one) => one.address === address && one.action === 'update')
    const paths = update ? read.paths.filter((path) => touches(update, path)) : []
    const fact =
      'It has been changed outside Terraform, and applying the rest of the plan would undo that.'
    return paths.length > 0 ? { address, fact, values: [{ ...read, paths }] } : []
  })
}

/** Terraform skips a failed create's dependents. If one was applied, a person set the taint. */
function doubtsOnTainted({ tainted, done }: Survey, { instances }: SurveyFacts): Doubt[] {
  const built = new Set(done.flatMap((one) => (one.after === null ? [] : one.address)))
  return tainted.flatMap(({ address }) => {
    const dependent = instances.find(
      (one) => built.has(one.address) && one.dependencies.includes(blockOf(address)),
    )
    const fact = `It was complete when ${dependent?.address ?? ''} was applied, and has been tainted since.`
    return dependent ? { address, fact } : []
  })
}

function doubtsOnMissing({ open, done }: Survey, { instances }: SurveyFacts): Doubt[] {
  const isMade = ({ action }: ResourceChange) => action === 'create' || action === 'replace'
  const built = new Set(done.filter(isMade).map(({ address }) => address))
  const made = instances.filter(({ address }) => built.has(address))
  return open.flatMap(({ address, action }) => {
    const isMissing = action === 'create' && !instances.some((one) => one.address === address)
    const fact = isMissing && signOfRemoval(address, made)
    return fact ? { address, fact } : []
  })
}

/**
 * Explains why a missing object was probably deleted, not just never created: a resource that
 * depends on it has been applied. `made` are the instances created since the review.
 */
export function signOfRemoval(address: string, made: readonly StateInstance[]): string | undefined {
  const [block, within] = [blockOf(address), moduleInstanceOf(address)]
  const dependent = made.find(
    (one) => one.dependencies.includes(block) && one.address.startsWith(within),
  )
  return (
    dependent &&
    `${dependent.address} comes after it and has been applied since the review, so a newer deploy may have removed it.`
  )
}

/**
 * A volatile resource changes in every apply. So its having changed does not prove that this plan
 * changed it, or that it was applied after this plan's other changes.
 */
function doubtsOnVolatile(found: Survey, hasBeenTried: boolean, facts: SurveyFacts): Doubt[] {
  const left = [...found.open, ...found.tainted]
  return found.volatile.flatMap((address) => {
    const needs = needsOf(facts, address)
    const awaited = left.find((one) => one.after !== null && needs.includes(blockOf(one.address)))
    if (facts.done?.has(address) || (!awaited && hasBeenTried)) return []
    const fact = awaited
      ? `Another apply has changed it since the review, though it has to follow ${awaited.address}.`
      : 'It has been changed since the review, and nothing shows that this plan made that change.'
    return { address, fact }
  })
}
