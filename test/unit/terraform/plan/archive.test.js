import { encode } from '@msgpack/msgpack'
import { unzipSync, zipSync } from 'fflate'
import { PbfWriter } from 'pbf'
import { annotate, readPlanArchive } from '../../../../src/terraform/plan/archive.js'

/** `replacements` go into Terraform's own field, where an earlier release wrote them. */
function planWith(replacements, writeMore = () => {}) {
  const plan = new PbfWriter()
  plan.writeVarintField(1, 3)
  plan.writeMessage(13, (_, backend) => {
    backend.writeStringField(1, 'local')
    backend.writeMessage(2, (_, config) => config.writeBytesField(1, encode({})))
    backend.writeStringField(3, 'default')
  })
  for (const address of replacements) plan.writeStringField(16, address)
  writeMore(plan)
  return zipSync({ tfplan: plan.finish() })
}

const origins = JSON.stringify({ version: 1, variables: {}, files: {}, replace: ['thing.new'] })

test("Terraform's own entry is left as it is", () => {
  const plan = planWith([])
  expect(unzipSync(annotate(plan, { note: '{}', origins })).tfplan).toEqual(unzipSync(plan).tfplan)
})

test.each([
  ['our entry', [], origins, ['thing.new']],
  ["Terraform's field", ['thing.old'], undefined, ['thing.old']],
  ['both', ['thing.old'], origins, ['thing.old', 'thing.new']],
])('the replacements that were asked for are read from %s', (_, inField, origins, expected) => {
  expect(readPlanArchive(annotate(planWith(inField), { origins })).replacements).toEqual(expected)
})

const change =
  (address, action, field = 3) =>
  (plan) =>
    plan.writeMessage(field, (_, resource) => {
      resource.writeStringField(13, address)
      resource.writeMessage(9, (_, inner) => inner.writeVarintField(1, action))
    })
const outlineWith = (...parts) =>
  readPlanArchive(planWith([], (plan) => parts.forEach((write) => write(plan)))).outline

test('the outline has changes and drift, in the order of a diff', () => {
  const changes = { 'module.m.a.b': 8, 'x.y[10]': 7, 'x.y[2]': 1, 'x.same': 0, 'data.a.gone': 5 }
  const parts = Object.entries(changes).map((one) => change(...one))
  parts.push(change('module.m["k"].ephemeral.a.b', 10), change('module.é.data.a.gone', 5))
  expect(outlineWith(...parts, change('x.y[2]', 5, 18))).toEqual({
    listing: [
      { address: 'x.y[2]', action: 'create' },
      { address: 'x.y[10]', action: 'replace' },
      { address: 'module.m.a.b', action: 'forget' },
    ],
    drifted: [{ address: 'x.y[2]', action: 'delete' }],
    changesOutputs: false,
  })
})

test.each([
  ['an unknown action', change('a.b', 9)],
  ['an action to invoke', change('action.a.b', 0, 30)],
  ['an unknown part', change('a.b', 1, 99)],
  ['an error', (plan) => plan.writeVarintField(20, 1)],
])('a plan with %s has no outline', (_, part) => {
  expect(outlineWith(change('x.y', 1), part)).toBeUndefined()
})

test.each([
  ['nothing', () => ({}), 'the diff'],
  ['the plan', () => unzipSync(planWith(['thing.old'])), undefined],
  ['its state', () => ({ tfstate: Buffer.from('{}') }), undefined],
  [
    'the diff',
    ({ 'tf-recover-diff.json': entry }) => ({
      'tf-recover-diff.json': Buffer.from(Buffer.from(entry).toString().replace('the', 'a')),
    }),
    undefined,
  ],
])('a carried diff counts only while the file is the same (%s changes)', (_, edit, expected) => {
  const entries = unzipSync(annotate(planWith([]), {}, {}, 'the diff'))
  expect(readPlanArchive(zipSync({ ...entries, ...edit(entries) })).diff).toBe(expected)
})

test.each([
  ['number', 3, true],
  ['string', '0.1', true],
  ['number', '0.1', false],
  [['list', 'number'], [2 ** 60], false],
])('a variable of type %j with %j is exact: %s', (type, value, isExact) => {
  const write = (plan) =>
    plan.writeMessage(2, (_, entry) => {
      entry.writeStringField(1, 'it')
      const typed = encode([Buffer.from(JSON.stringify(type)), value])
      entry.writeMessage(2, (_, dynamic) => dynamic.writeBytesField(1, typed))
    })
  expect(readPlanArchive(planWith([], write)).hasExactVariables).toBe(isExact)
})
