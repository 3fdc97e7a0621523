import { doubtOn } from '../../../../src/engine/run/resume/unproven.js'

const seen = (object) => ({
  observation: { kind: 'present', object: { isProvidersView: true, ...object } },
  mayTakeTime: true,
})

test('an API that has no status does not show that a slow update has ended', () => {
  expect(doubtOn(seen({ hasNoStatus: true }), true)).toContain('shows no status')
  expect(doubtOn(seen({ readiness: 'ready' }), true)).toBeUndefined()
  expect(doubtOn({ ...seen({ hasNoStatus: true }), mayTakeTime: false }, true)).toBeUndefined()
})
