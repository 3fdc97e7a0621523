// State, exit code, outputs and side effects are those of the plain engine, with or without a flake.
import { tools } from '../../lab/index.js'
import { prepare } from '../support/differential.js'
import { compareWithPlain, UNFINISHABLE } from '../support/ordinary-cases.js'
import { expectFailed } from '../support/results.js'

compareWithPlain('tofu')

test('a narrowed plan that would crash the engine is not applied', async () => {
  const run = await prepare(UNFINISHABLE, 'tofu', tools.tofu)
  const { result, ending } = await run('action', true)
  expectFailed(result, 'stale-plan')
  expect(result.summary).toContain('leaves out the precondition of output.guarded')
  expect(ending.effects).toEqual(['', 'clock'])
})
