import { differencesOf, overwritesOf } from '../../../src/engine/observe/differences.js'
import { overwritesIn } from '../../../src/platforms/kubernetes/objects/comparison.js'
import { Secrets } from '../../../src/secrets/secrets.js'
import { differenceLines } from '../../../src/support/difference.js'

const KNOWN_SECRET = 'Zx81-known-Qq27'
const HIDDEN = '(sensitive value) -> (sensitive value)'
const json = JSON.stringify

function runWith(planDetail) {
  const secrets = new Secrets({ mask() {} })
  secrets.add([KNOWN_SECRET])
  return { settings: { planDetail }, runtime: { secrets } }
}

const linesOf = (differences) => differenceLines(differences).map((line) => line.trim())
const shown = (before, after, more, planDetail = 'full') =>
  linesOf(
    differencesOf(runWith(planDetail), {
      type: 'aws_thing',
      action: 'update',
      before,
      after,
      ...more,
    }),
  )
const env = (...pairs) => ({ env: pairs.map(([name, value]) => ({ name, value })) })

test.each([
  ['a changed value', { days: 3653, id: 'a' }, { days: 7, id: 'a' }, {}, ['days: 3653 -> 7']],
  [
    'tags that come and go',
    { tags: { a: '1' } },
    { tags: { b: '2' } },
    {},
    ['tags.a: "1" -> (not set)', 'tags.b: (not set) -> "2"'],
  ],
  [
    'no copy of a hidden value',
    { tags: { conn: 'old-value' }, tags_all: { conn: 'old-value' } },
    { tags: {}, tags_all: { conn: 'new' } },
    { afterSensitive: { tags_all: { conn: true } } },
    ['tags.conn: (sensitive value) -> (not set)', `tags_all.conn: ${HIDDEN}`],
  ],
  [
    'only what differs in a document',
    { policy: json({ A: [{ B: 'x', C: 1 }] }) },
    { policy: json({ A: [{ C: 1, B: 'y' }] }) },
    {},
    ['policy.A[0].B: "x" -> "y"'],
  ],
  [
    'an old value that gives way to an unknown one',
    { key: 'a', arn: '' },
    {},
    { unknown: { key: true, arn: true } },
    ['key: "a" -> (known after apply)'],
  ],
  [
    'nothing that a replacement works out',
    { id: 'a', zone: 'a' },
    { zone: 'b' },
    { action: 'replace', unknown: { id: true } },
    ['zone: "a" -> "b"'],
  ],
  ['no default that was read as unset', { force: null }, { force: false }, {}, []],
  ['nothing on how to wait', {}, { timeouts: { create: '1s' }, wait_for_rollout: true }, {}, []],
  ['nothing for a create', null, { days: 7 }, { action: 'create' }, []],
  [
    'the object of a manifest, and not its arguments',
    { object: { size: 1 } },
    { object: { size: 2 }, manifest: { size: 2 }, field_manager: [{ name: 'a' }] },
    { type: 'kubernetes_manifest' },
    ['size: 1 -> 2'],
  ],
  [
    'nothing of a release that had no values',
    { metadata: { values: '{}', revision: 1 } },
    {},
    { type: 'helm_release', unknown: { metadata: true } },
    [],
  ],
])('shows %s', (_, before, after, more, lines) => {
  expect(shown(before, after, more)).toEqual(lines)
})

test.each([
  [
    'what a marked value replaces',
    { a: 'x' },
    { a: 'y' },
    { afterSensitive: { a: true } },
    [`a: ${HIDDEN}`],
  ],
  [
    'the keys of a marked map',
    { a: { b: 'x' } },
    { a: { c: 'y' } },
    { beforeSensitive: { a: true } },
    [`a: ${HIDDEN}`],
  ],
  ['what a known secret replaces', { a: 'x' }, { a: `is ${KNOWN_SECRET}` }, {}, [`a: ${HIDDEN}`]],
  [
    'what is named as a credential',
    { tokens: ['x1Yz8Qw3Er'] },
    { tokens: ['y'] },
    {},
    [`tokens[0]: ${HIDDEN}`],
  ],
  [
    'a credential that has its name beside it',
    env(['DB_PASSWORD', 'x']),
    env(['DB_PASSWORD', 'y']),
    {},
    [`env[0].value: ${HIDDEN}`],
  ],
  [
    'a credential in a document',
    { a: json(env(['DB_PASSWORD', 'x'])) },
    { a: json(env(['DB_PASSWORD', 'y'])) },
    {},
    [`a.env[0].value: ${HIDDEN}`],
  ],
  [
    'a document with a credential that is removed',
    { a: json({ password: 'x' }) },
    {},
    {},
    ['a: (sensitive value) -> (not set)'],
  ],
  [
    'an old secret at another index',
    env(['A', '1'], ['B', 'x']),
    env(['B', 'y']),
    { afterSensitive: { env: [{ value: true }] } },
    [
      'env[0].name: "A" -> "B"',
      `env[0].value: ${HIDDEN}`,
      'env[1].name: "B" -> (not set)',
      'env[1].value: (sensitive value) -> (not set)',
    ],
  ],
  [
    'the old values of a release that gains a write-only one',
    { metadata: { values: json({ a: 'x' }) } },
    { set_wo_revision: 1 },
    { type: 'helm_release', unknown: { metadata: true } },
    [
      'set_wo_revision: (not set) -> 1',
      'metadata.values: (sensitive value) -> (known after apply)',
    ],
  ],
])('hides %s', (_, before, after, more, lines) => {
  expect(shown(before, after, more)).toEqual(lines)
})

test('plan-detail: addresses leaves only the paths', () => {
  expect(shown({ days: 3653 }, { days: 7 }, {}, 'addresses')).toEqual(['days'])
})

test.each([
  ['shows the declared fields', { a: 1, b: 1, c: 1 }, { a: 2, b: 1 }, undefined, 'a: 1 -> 2'],
  [
    "hides a Secret's data",
    { kind: 'Secret', data: { a: 'x' } },
    { data: { a: 'y' } },
    undefined,
    `data.a: ${HIDDEN}`,
  ],
  [
    'hides a marked value that the plan did not know',
    { a: 'x' },
    { a: 'y' },
    { manifest: { a: true } },
    `a: ${HIDDEN}`,
  ],
  [
    'hides a named credential',
    env(['API_TOKEN', 'x']),
    env(['API_TOKEN', 'y']),
    undefined,
    `env[0].value: ${HIDDEN}`,
  ],
  [
    'hides a list that had a credential',
    env(['API_TOKEN', 'x'], ['A', '1']),
    env(['A', '1']),
    undefined,
    `env: ${HIDDEN}`,
  ],
])('a patch %s', (_, live, declared, afterSensitive, line) => {
  const object = { overwrites: overwritesIn(live, declared) }
  const change = { type: 'kubernetes_manifest', after: {}, afterSensitive }

  expect(linesOf(overwritesOf(runWith('full'), object, change))).toEqual([line])
})
