import { wordReason } from '../../messages/reasons.js'
import type { PlanRecord } from '../../record/record.js'
import { hiddenAt, hiddenPlacesOf } from '../../secrets/hidden-places.js'
import { formatPath, stringifyJson, valueAt, type Path } from '../../support/json.js'
import { occasionOf } from '../../terraform/invocation.js'
import { masksAny } from '../../terraform/masks.js'
import { countsOf, listingOf, type ListedChange } from '../../terraform/plan/listing.js'
import { isMasked, type ResourceChange } from '../../terraform/plan/plan.js'
import { changedPaths } from './changes.js'
import { after, at } from './compare.js'
import type { InvocationViolation } from './invocations.js'
import type { Violation } from './verdict.js'

/** Events spell a reason with the end of its name in the JSON, or in their own way. */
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

/** `isDone` says, by their place in the list, which changes the run has carried out. */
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
  switch (kind) {
    case 'repeated':
      return `The new plan would invoke ${what} a second time.`
    case 'unplanned':
      return `The new plan would invoke ${what}, which the first did not.`
    case 'changed':
      return `The new plan would invoke ${what} with other values.`
    case 'dropped':
      return `The new plan no longer invokes ${what}.`
    case 'unproven':
      return `Nothing shows whether an earlier try invoked ${what}.`
  }
}

/** How a later plan departs from the contract, one fact a line. */
export function describeViolation(violation: Violation, showValues: boolean): string[] {
  const { action } = listingOf(violation.change)
  if (violation.kind === 'dropped') return [`The new plan no longer has its ${action}.`]
  if (violation.kind === 'unproven' || violation.kind === 'unsent')
    return [wordReason(violation.reason)]
  const { change } = violation
  if (violation.kind === 'values') {
    const { agreed, side, paths } = violation
    return describePaths(agreed, change, paths, (place, valueIn) => {
      const subject = `${place}, ${side} the ${action},`
      if (!showValues) return `${subject} is not what it was in the first plan.`
      return `${subject} was ${valueIn(agreed, side)} in the first plan and is now ${valueIn(change, side)}.`
    })
  }
  const isEdit = violation.kind === 'unplanned' && change.before !== null && change.after !== null
  const isKnown = (path: Path) => at(after(change), ...path).unknown !== true
  const paths = isEdit ? changedPaths(change).filter(isKnown) : []
  return [
    `The new plan would ${action} it, which the first did not.`,
    ...describePaths(change, change, paths, (place, valueIn) =>
      showValues
        ? `${place} would go from ${valueIn(change, 'before')} to ${valueIn(change, 'after')}.`
        : `${place} would change.`,
    ),
  ]
}

type Side = 'before' | 'after'

function describePaths(
  agreed: ResourceChange,
  change: ResourceChange,
  paths: readonly Path[],
  say: (place: string, valueIn: (one: ResourceChange, side: Side) => string) => string,
): string[] {
  const places = hiddenPlacesOf([agreed, change])
  // What is sensitive in one plan, or on one side of the change, is not shown for another.
  const masks = [agreed, change].flatMap((one) => [one.beforeSensitive, one.afterSensitive])
  const lines = paths.map((path) => {
    // The keys inside a sensitive value are a part of it.
    const end = path.findIndex((_, index) => {
      const outer = path.slice(0, index + 1)
      return masks.some((mask) => isMasked(mask, outer)) || hiddenAt(places, outer)?.hides
    })
    const isSensitive =
      end >= 0 ||
      hiddenAt(places, path) !== undefined ||
      masks.some((mask) => masksAny(valueAt(mask, ...path)))
    const place = formatPath(end < 0 ? path : path.slice(0, end + 1))
    return say(place, (one, side) => show(one, side, path, isSensitive))
  })
  const facts = [...new Set(lines)]
  return facts.length > MOST_PATHS
    ? [...facts.slice(0, MOST_PATHS), `${facts.length - MOST_PATHS} more values differ.`]
    : facts
}

function show(change: ResourceChange, side: Side, path: Path, isSensitive: boolean): string {
  const values = at({ known: change[side], unknown: side === 'after' && change.unknown }, ...path)
  if (values.unknown === true) return 'unknown'
  if (isSensitive) return 'a sensitive value'
  const text = stringifyJson(values.known ?? null)
  // Half of a secret would not be recognised as one.
  return text.length > LONGEST_VALUE ? 'a long value' : text
}
