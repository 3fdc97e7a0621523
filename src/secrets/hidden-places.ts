import type { Mirror, Side } from '../platforms/platform.js'
import { MIRRORS, traitsOf } from '../platforms/traits.js'
import { childrenOf, scalarsOf, valueAt, type Path } from '../support/json.js'
import { cached } from '../support/lazy.js'
import { maskedValues } from '../terraform/masks.js'
import { isMasked, type ResourceChange } from '../terraform/plan/plan.js'

// Providers copy arguments into computed attributes, and the copies are not marked sensitive.

/** What a plan has of a resource's values. */
export type Sides = Pick<
  ResourceChange,
  'type' | 'before' | 'after' | 'beforeSensitive' | 'afterSensitive'
>

/**
 * The places in a resource that hold unmarked secrets. It has keys but no indexes: a server may
 * reorder a list, and a diff leaves members out.
 */
export interface HiddenPlaces {
  /** What is hidden here: the whole value or, of a list, the members. */
  hides?: 'whole' | 'members'
  /** Values that may be shown here, since they come from non-sensitive members of the list. */
  open: Set<string>
  keys: Map<string, HiddenPlaces>
}

/**
 * The paths to hide in one resource, given its `changes`: the provider's known copies, and any
 * unmarked attribute whose value is one of the secret `documents`.
 */
export function hiddenPlacesOf(
  changes: readonly Sides[],
  documents: ReadonlySet<string> = new Set(),
): HiddenPlaces {
  const places = noPlaces()
  const type = changes[0]?.type ?? ''
  const sides = changes.flatMap((change): Side[] => [
    { values: change.before, mask: change.beforeSensitive },
    { values: change.after, mask: change.afterSensitive },
  ])
  const mirror = MIRRORS.get(type)
  const mirrored = mirror ? hideMirror(places, sides, mirror) : []
  for (const path of traitsOf(type).secretPlaces?.(type, sides, mirrored) ?? []) hide(places, path)
  for (const { values, mask } of documents.size > 0 ? sides : []) {
    for (const [path, value] of leavesOf(values)) {
      if (typeof value === 'string' && documents.has(value) && !isMasked(mask, path))
        hide(places, path)
    }
  }
  return places
}

/** What is hidden at `path` or inside it; undefined if nothing is. */
export function hiddenAt(places: HiddenPlaces, path: Path): HiddenPlaces | undefined {
  let place: HiddenPlaces | undefined = places
  for (const key of keysIn(path)) if (!place?.hides) place = place?.keys.get(key)
  return place
}

/** The sensitive values that the provider copies to an unmarked attribute, which others may use. */
export function copiedValues(change: Sides): string[] {
  const source = MIRRORS.get(change.type)?.source
  if (source === undefined) return []
  return [
    ...maskedValues(valueAt(change.before, source), valueAt(change.beforeSensitive, source)),
    ...maskedValues(valueAt(change.after, source), valueAt(change.afterSensitive, source)),
  ]
}

/** Hides the copies of a resource's sensitive values, and returns their paths. */
function hideMirror(places: HiddenPlaces, sides: Side[], { source, copy }: Mirror): Path[] {
  const sources = sides.map(({ values, mask }) => ({
    values: valueAt(values, source),
    mask: mask === true || valueAt(mask, source),
  }))
  const hidden = sources
    .flatMap(({ mask }) => [...leavesOf(mask)])
    .flatMap(([path, isMarked]) => (isMarked === true ? [[copy, ...path]] : []))
  for (const path of hidden) hide(places, path)
  if (hidden.length === 0) return []
  const marked = new Set(sources.flatMap(({ values, mask }) => maskedValues(values, mask)))
  for (const [path, value] of sources.flatMap(({ values }) => [...leavesOf(values)])) {
    if (!path.some((step) => typeof step === 'number')) continue
    for (const text of scalarsOf(value)) {
      if (!marked.has(text)) hiddenAt(places, [copy, ...path])?.open.add(text)
    }
  }
  return hidden
}

function hide(places: HiddenPlaces, path: Path): void {
  const place = keysIn(path).reduce((outer, key) => cached(outer.keys, key, noPlaces), places)
  place.hides = typeof path.at(-1) === 'number' ? (place.hides ?? 'members') : 'whole'
}

const keysIn = (path: Path) => path.filter((step) => typeof step === 'string')

function noPlaces(): HiddenPlaces {
  return { open: new Set(), keys: new Map() }
}

function* leavesOf(value: unknown, path: Path = []): Generator<[Path, unknown]> {
  const children = childrenOf(value)
  if (children.length === 0) yield [path, value]
  for (const [key, child] of children) yield* leavesOf(child, [...path, key])
}
