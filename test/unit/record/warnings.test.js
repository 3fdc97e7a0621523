import { warningsOf } from '../../../src/record/warnings.js'

const at = (line) => ({ file: 'main.tf', line, endLine: line })
const warning = (more) => ({ summary: 'Deprecated', detail: 'Use b.', topic: 'other', ...more })
const given = (warnings, ranAllChecks) => ({ type: 'warnings-given', warnings, ranAllChecks })
const failing = (line, detail) => warning({ topic: 'assertion', location: at(line), detail })

test('a block and its instances count once each instance, however many commands repeat them', () => {
  const instances = ['a.b[0]', 'a.b["x"]'].map((address) => warning({ address, location: at(1) }))
  const plan = [warning({ address: 'a.b', location: at(1) }), ...instances]

  expect(warningsOf([given(plan), given(instances)])).toMatchObject([
    { addresses: ['a.b[0]', 'a.b["x"]'], count: 2 },
  ])
})

test.each([
  [2, [1, 1]],
  [50, [50]],
])('%d details under one summary give the counts %j', (length, counts) => {
  const all = Array.from({ length }, (_, n) => warning({ detail: `Use ${n}.`, location: null }))

  expect(warningsOf([given(all)]).map(({ count }) => count)).toEqual(counts)
})

test('an apply that fails leaves the checks that it has not run as the plan found them', () => {
  const events = [given([failing(1, 'old'), failing(2, 'kept')]), given([failing(1, 'new')])]

  expect(warningsOf(events).map(({ detail }) => detail)).toEqual(['kept', 'new'])
  expect(warningsOf([...events, given([], true)])).toEqual([])
})
