// `helm_release`, seen through the records that Helm keeps in the cluster.
import { childrenOf, isList, numberAt, textAt, tryParseJson, valueAt } from '../../support/json.js'
import { masksAny } from '../../terraform/masks.js'
import type { Side, Traits } from '../platform.js'

/** What Helm makes of a release's values. */
const RENDERED = [['metadata', 'values'], ['metadata', 'notes'], ['manifest']]
/** Where providers 3 and 2 have the values of the live release, as JSON. */
const VALUES = [
  ['metadata', 'values'],
  ['metadata', 0, 'values'],
]
const SOURCE = ['chart', 'repository']
const CLOAKING = ['set_sensitive', 'set_wo_revision']
/** The arguments that decide, with the chart, what Helm renders. */
export const VALUE_ARGUMENTS = ['values', 'set', 'set_list', 'postrender', ...CLOAKING]

/** Helm has marked the release as uninstalling, and has not deleted all its objects. */
export const UNINSTALL_FAILED =
  /failed to delete release|unable to build kubernetes objects for delete/

export const helmTraits: Traits = {
  name: 'helm',
  owns: (type) => type === 'helm_release',
  abilities: () => ['observe', 'await-ready', 'predict', 'finish'],
  isPredictedUnasked: true,
  // An import reads the release's values only into what Helm has made of them.
  overwrites: (values) =>
    VALUES.filter((path) => childrenOf(tryParseJson(textAt(values, ...path) ?? '')).length > 0),
  sentByUpdate: [...SOURCE, ...VALUE_ARGUMENTS],
  // Its read takes any error for "not found", and so does its delete.
  dropsOnErrors: (_, providers) => !/^[012]\./.test(providers['hashicorp/helm'] ?? ''),
  leavesRemains: true,
  cloak: (values, unknown) =>
    cloaks({ values }) || CLOAKING.some((name) => masksAny(valueAt(unknown, name)))
      ? (imported, namesOnly) => cloaked(imported, namesOnly ? namesIn(values) : values)
      : undefined,
  isSafeToCutOff: false,
  // A chart may hold anything.
  supplies: (_, values, { kind, name }) =>
    kind === 'Namespace' &&
    valueAt(values, 'create_namespace') === true &&
    (textAt(values, 'namespace') ?? name) === name
      ? 'yes'
      : 'maybe',
  isUnfinished: (values) => (textAt(values, 'status') ?? 'deployed') !== 'deployed',
  revisionOf: (values) =>
    numberAt(values, 'metadata', 'revision') ?? numberAt(values, 'metadata', 0, 'revision'),
  leftForUpdate: SOURCE,
  // An import takes the description from Helm's record.
  wasImported: (recorded, planned) =>
    SOURCE.some((name) => textAt(recorded, name) !== textAt(planned, name)) ||
    /^Release ".*" failed/.test(textAt(recorded, 'description') ?? ''),
  namePaths: () => [['name'], ['namespace']],
  // Helm records a release before it makes the objects that may be turned away.
  mayLeaveObject: ({ summary, detail }, found) =>
    found === 'not-ready' ||
    found === 'throttled' ||
    UNINSTALL_FAILED.test(summary + detail) ||
    /Unauthorized|provide credentials|is forbidden/.test(summary + detail),
  secretPlaces: (_, sides) =>
    sides.some(hasSensitiveValues) || isUncloaked(sides) ? RENDERED : [],
  signOfCopies: /^ +[-~] values += /m,
}

/** The provider itself hides what comes from `set_sensitive`. */
function hasSensitiveValues({ mask }: Side): boolean {
  return ['values', 'set', 'set_list'].some((name) => masksAny(valueAt(mask, name)))
}

/** But not in a release that it read without knowing of that argument, as an import does. */
function isUncloaked(sides: readonly Side[]): boolean {
  return sides.some(cloaks) && sides.some((side) => side.values != null && !cloaks(side))
}

function cloaks({ values }: Pick<Side, 'values'>): boolean {
  return (
    childrenOf(valueAt(values, 'set_sensitive')).length > 0 ||
    valueAt(values, 'set_wo_revision') != null
  )
}

/** The next refresh reads all this again, and then hides what the two arguments name. */
function cloaked(imported: unknown, values: unknown): Record<string, unknown> {
  const metadata = valueAt(imported, 'metadata')
  const blank = (one: unknown) => Object.assign({}, one, { values: '{}' })
  const kept = CLOAKING.map((name) => [name, valueAt(values, name)] as const)
  const rendered = ['manifest', 'resources'].map((name) => [name, null] as const)
  return {
    metadata: isList(metadata) ? metadata.map(blank) : blank(metadata),
    ...Object.fromEntries(kept.filter(([, value]) => value != null)),
    ...Object.fromEntries(rendered.filter(([name]) => valueAt(imported, name) != null)),
  }
}

function namesIn(values: unknown) {
  const entries = childrenOf(valueAt(values, 'set_sensitive'))
  return { set_sensitive: entries.map(([, entry]) => Object.assign({}, entry, { value: '' })) }
}
