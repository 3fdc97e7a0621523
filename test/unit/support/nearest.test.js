import { nearestTo } from '../../../src/support/nearest.js'

test.each([
  ['monitring', ['default', 'monitoring'], 'monitoring'],
  ['pord', ['prod'], 'prod'],
  ['pr-12', ['pr-13'], undefined],
  ['apps', ['ops'], undefined],
  ['payments', ['default', 'kube-system'], undefined],
])('%s among %j is a slip for %s', (wanted, names, expected) => {
  expect(nearestTo(wanted, names)).toBe(expected)
})
