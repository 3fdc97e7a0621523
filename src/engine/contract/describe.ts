import { uniq } from 'es-toolkit/array'
import { wordReason } from '../../messages/reasons.js'
import type { PlanRecord } from '../../record/record.js'
import { hiddenAt, hiddenPlacesOf } from '../../secrets/hidden-places.js'
import { formatPath, stringifyJson, valueAt, type Path } from '../../support/json.js'
import { occasionOf } from '../../terraform/invocation.js'
import { masksAny } from '../../terraform/masks.js'
import { countsOf, listingOf, type ListedChange } from '../../terraform/plan/listing.js'
import { isMasked, type ResourceChange } from '../../terraform/plan/plan.js'
import { changedPaths } from './changes.js'
import { afterAt, beforeAt, isUnknownAfter } from './compare.js'
import type { InvocationViolation } from './invocations.js'
import type { OtherValues, Side, Violation } from './verdict.js'

/** Matches by suffix, since Terraform's events and its plan JSON spell a reason differently. */
const REASONS: [RegExp, string][] = [
  [/tainted$/, 'tainted'],
  [/cannot_update$/, 'cannot be updated in place'],
  [/request(ed)?$/, 'requested with replace'],
  [/trigger(s|ed_by)$/, 'replace_triggered_by'],
  [/no_resource_config$/, 'no longer in the configuration'],
  [/no_module$/, 'its module is no longer in the configuration'],
  [/count_index$/, 'outside the new count'],
  [/each_key$/, 'no longer in for_each'],
  [/^deposed$/, 'deposed'],
]

const MOST_PATHS = 10
const LONGEST_VALUE = 120

/** `isDone` says whether the run has applied the change at an index of `listing`. */
export function describeChanges(
  listing: readonly ListedChange[],
  isDone: (index: number) => boolean = () => false,
): Pick<PlanRecord, 'toAdd' | 'toChange' | 'toDestroy' | 'changes'> {
  const { add, change, remove } = countsOf(listing)
  return {
    toAdd: add,
    toChange: change,
    toDestroy: remove,
    changes: listing.map((one, index) => ({
      address: one.address,
      action: one.action,
      reason: reasonOf(one),
      done: isDone(index),
    })),
  }
}

export const NO_CHANGES: PlanRecord = {
  ...{ toAdd: 0, toChange: 0, toDestroy: 0, changes: [] },
  ...{ hasChanges: false, diff: null, file: null },
}

function reasonOf({ action, reason = '', forgetsOld }: ListedChange): string | null {
  if (action === 'invoke') return reason
  if (forgetsOld) return 'the old object is forgotten, not destroyed'
  return REASONS.find(([pattern]) => pattern.test(reason))?.[1] ?? null
}

export function describeInvocation({ kind, invocation }: InvocationViolation): string {
  const what = `${invocation.address} ${occasionOf(invocation)}`
  const sentences = {
    repeated: `The new plan would invoke ${what} a second time.`,
    unplanned: `The new plan would invoke ${what}, which the first did not.`,
    changed: `The new plan would invoke ${what} with other values.`,
    dropped: `The new plan no longer invokes ${what}.`,
    unproven: `Nothing shows whether an earlier run invoked ${what}.`,
  }
  return sentences[kind]
}

/** How a later plan departs from the contract, one fact a line. */
export function describeViolation(violation: Violation, showValues: boolean): string[] {
  const { change } = violation
  const { action } = listingOf(change)
  if (violation.kind === 'dropped') return [`The new plan no longer has its ${action}.`]
  if ('reason' in violation) return [wordReason(violation.reason)]
  if (violation.kind === 'values') {
    const { agreed, side, paths } = violation
    return describePaths(agreed, change, paths, (place, valueIn) => {
      const subject = `${place}, ${side} the ${action},`
      if (!showValues) return `${subject} is not what it was in the first plan.`
      return `${subject} was ${valueIn(agreed, side)} in the first plan and is now ${valueIn(change, side)}.`
    })
  }
  const isEdit = violation.kind === 'unplanned' && change.before !== null && change.after !== null
  const paths = isEdit ? changedPaths(change).filter((path) => !isUnknownAfter(change, path)) : []
  return [
    `The new plan would ${action} it, which the first did not.`,
    ...describePaths(change, change, paths, (place, valueIn) =>
      showValues
        ? `${place} would go from ${valueIn(change, 'before')} to ${valueIn(change, 'after')}.`
        : `${place} would change.`,
    ),
  ]
}

export function describeOtherValues(all: readonly OtherValues[], showValues: boolean): string[] {
  const facts = all.flatMap(({ agreed, change, paths }) =>
    describePaths(agreed, change, paths, (place, valueIn) =>
      showValues
        ? `${place} is ${valueIn(change, 'before')}, and the plan has ${valueIn(agreed, 'after')}.`
        : `${place} is not as the plan has it.`,
    ),
  )
  return uniq(facts)
}

function describePaths(
  agreed: ResourceChange,
  change: ResourceChange,
  paths: readonly Path[],
  say: (place: string, valueIn: (one: ResourceChange, side: Side) => string) => string,
): string[] {
  const hide = hidingIn([agreed, change], (masks, path) =>
    masks.map((mask) => isMasked(mask, path) || valueAt(mask, ...path)),
  )
  const lines = paths.map((whole) => {
    const { path, isHidden } = hide(whole)
    return say(formatPath(path), (one, side) => show(one, side, whole, isHidden))
  })
  const facts = uniq(lines)
  return facts.length > MOST_PATHS
    ? [...facts.slice(0, MOST_PATHS), `${facts.length - MOST_PATHS} more values differ.`]
    : facts
}

/**
 * Returns a function that says how much of a path may be shown, and whether to hide its value. A
 * value that is sensitive on either side of any of `changes` is hidden for all of them.
 */
export function hidingIn(
  changes: ResourceChange[],
  masksAt: (masks: unknown[], path: Path) => unknown[],
) {
  const places = hiddenPlacesOf(changes)
  const masks = changes.flatMap((one) => [one.beforeSensitive, one.afterSensitive])
  const isCovered = (path: Path) =>
    masksAt(masks, path).includes(true) || hiddenAt(places, path)?.hides
  return (whole: Path) => {
    // The keys inside a sensitive value are sensitive too.
    const path = whole.map((_, index) => whole.slice(0, index + 1)).find(isCovered) ?? whole
    const isHidden = hiddenAt(places, path) !== undefined || masksAt(masks, path).some(masksAny)
    return { path, isHidden }
  }
}

function show(change: ResourceChange, side: Side, path: Path, isSensitive: boolean): string {
  const values = side === 'after' ? afterAt(change, path) : beforeAt(change, path)
  if (values.unknown === true) return 'unknown'
  if (isSensitive) return 'a sensitive value'
  const text = stringifyJson(values.known ?? null)
  // Never truncate: redaction would not recognise part of a secret.
  return text.length > LONGEST_VALUE ? 'a long value' : text
}
