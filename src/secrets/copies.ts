import { childrenOf, scalarsOf, textAt, valueAt, type Path } from '../support/json.js'
import { cached } from '../support/lazy.js'
import { isMasked, masksAny, type ResourceChange } from '../terraform/plan/plan.js'
import { maskedValues } from '../terraform/plan/masks.js'

// Providers copy arguments into computed attributes, and Terraform's marks do not follow.

/**
 * The places in a resource that hold unmarked secrets. It has keys but no indexes: a server may
 * reorder a list, and a diff leaves members out.
 */
export interface Cover {
  /** What is hidden here: the whole value or, of a list, the members. */
  hides?: 'whole' | 'members'
  /** Scalars that the configuration has here openly, in other members of a list. */
  open: Set<string>
  keys: Map<string, Cover>
}

/** By resource type: an argument, and the attribute that repeats it in the same shape. */
export const MIRRORS: ReadonlyMap<string, { source: string; copy: string }> = new Map([
  ['kubernetes_manifest', { source: 'manifest', copy: 'object' }],
  ['terraform_data', { source: 'input', copy: 'output' }],
])

const SECRET_FIELDS = ['data', 'stringData']
/** kubectl keeps the whole object in it. */
const LAST_APPLIED = ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration']
/** What Helm makes of a release's values. */
const RENDERED = [['metadata', 'values'], ['metadata', 'notes'], ['manifest']]

interface Side {
  values: unknown
  mask: unknown
}

/**
 * The cover for all that `changes` say of one resource. Besides the known copies, it has the places
 * that hold one of `documents`.
 */
export function coverOf(
  changes: readonly ResourceChange[],
  documents: ReadonlySet<string> = new Set(),
): Cover {
  const cover = newCover()
  const type = changes[0]?.type ?? ''
  const sides = changes.flatMap((change): Side[] => [
    { values: change.before, mask: change.beforeSensitive },
    { values: change.after, mask: change.afterSensitive },
  ])
  const mirror = MIRRORS.get(type)
  if (mirror) coverMirror(cover, sides, mirror.source, mirror.copy)
  if (type === 'kubernetes_manifest') coverManifest(cover, sides)
  if (type === 'helm_release') coverRelease(cover, sides)
  for (const { values, mask } of documents.size > 0 ? sides : []) {
    for (const [path, value] of leavesOf(values)) {
      if (typeof value === 'string' && documents.has(value) && !isMasked(mask, path))
        hide(cover, path)
    }
  }
  return cover
}

/** What is covered at `path` or inside it; undefined if nothing is. */
export function coverAt(cover: Cover, path: Path): Cover | undefined {
  return path.reduce<Cover | undefined>(
    (outer, step) => (typeof step === 'number' || outer?.hides ? outer : outer?.keys.get(step)),
    cover,
  )
}

/** The marked values of which the provider keeps an unmarked copy, that others may refer to. */
export function copiedValues(change: ResourceChange): string[] {
  const source = MIRRORS.get(change.type)?.source
  if (source === undefined) return []
  return [
    ...maskedValues(valueAt(change.before, source), valueAt(change.beforeSensitive, source)),
    ...maskedValues(valueAt(change.after, source), valueAt(change.afterSensitive, source)),
  ]
}

function coverMirror(cover: Cover, sides: Side[], source: string, copy: string): void {
  const sources = sides.map(({ values, mask }) => ({
    values: valueAt(values, source),
    mask: mask === true || valueAt(mask, source),
  }))
  for (const { mask } of sources) {
    for (const [path, isMarked] of leavesOf(mask))
      if (isMarked === true) hide(cover, [copy, ...path])
  }
  if (!cover.keys.has(copy)) return
  const marked = new Set(sources.flatMap(({ values, mask }) => maskedValues(values, mask)))
  for (const [path, value] of sources.flatMap(({ values }) => [...leavesOf(values)])) {
    if (!path.some((step) => typeof step === 'number')) continue
    for (const text of scalarsOf(value)) {
      if (!marked.has(text)) coverAt(cover, [copy, ...path])?.open.add(text)
    }
  }
}

function coverManifest(cover: Cover, sides: Side[]): void {
  const holders = ['manifest', 'object']
  const objects = sides.flatMap(({ values }) => holders.map((name) => valueAt(values, name)))
  if (objects.some((object) => textAt(object, 'kind') === 'Secret')) {
    // The server moves `stringData` to `data`.
    if (coverAt(cover, ['object', 'stringData'])?.hides) hide(cover, ['object', 'data'])
    for (const field of SECRET_FIELDS) {
      for (const [key] of objects.flatMap((object) => childrenOf(valueAt(object, field)))) {
        for (const holder of holders) hide(cover, [holder, field, key])
      }
    }
  }
  if (cover.keys.has('object')) hide(cover, ['object', ...LAST_APPLIED])
}

function coverRelease(cover: Cover, sides: Side[]): void {
  // The provider itself hides what comes from `set_sensitive`.
  const isMarked = ({ mask }: Side) =>
    ['values', 'set', 'set_list'].some((name) => masksAny(valueAt(mask, name)))
  if (sides.some(isMarked)) for (const path of RENDERED) hide(cover, path)
}

function hide(cover: Cover, path: Path): void {
  const place = path.reduce<Cover>(
    (outer, step) => (typeof step === 'number' ? outer : cached(outer.keys, step, newCover)),
    cover,
  )
  place.hides = typeof path.at(-1) === 'number' ? (place.hides ?? 'members') : 'whole'
}

function newCover(): Cover {
  return { open: new Set(), keys: new Map() }
}

function* leavesOf(value: unknown, path: Path = []): Generator<[Path, unknown]> {
  const children = childrenOf(value)
  if (children.length === 0) yield [path, value]
  for (const [key, child] of children) yield* leavesOf(child, [...path, key])
}
