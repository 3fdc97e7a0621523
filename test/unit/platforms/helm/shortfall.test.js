import { shortfallOf } from '../../../../src/platforms/helm/shortfall.js'

const object = (name, annotations = {}) =>
  `---\n${JSON.stringify({ apiVersion: 'v1', kind: 'Secret', metadata: { name, annotations } })}\n`
const record = (manifest, config) => ({ manifest, config, hooks: [] })
const [A, B] = [object('a'), object('b')]

test.each([
  ['has gone', B, record(A), 'deleted Secret web/b'],
  ['is still there', B, record(B + A), undefined],
  ['Helm keeps', object('b', { 'helm.sh/resource-policy': 'keep' }), record(A), undefined],
  ['other values do without', B, record(A, { b: false }), undefined],
])("an install's object that %s", (_, second, upgrade, shortfall) => {
  const history = { install: record(A + second), owed: [], upgrades: [upgrade] }
  expect(shortfallOf(history, 'web')).toBe(shortfall)
})
