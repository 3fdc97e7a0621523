import { setTimeout } from 'node:timers/promises'
import { createServerStack } from '../../lab/plugin/child.js'
import { expectClean } from '../support/results.js'
import { server } from '../support/servers.js'
import { outcomesOf, withUnits } from '../support/terragrunt.js'

/** Terragrunt kills what it has started this long after an interrupt. */
const TERRAGRUNTS_PATIENCE_MS = 30_000

test('a cancellation reaches every unit, and the post step waits for them all', async () => {
  const stack = withUnits(await createServerStack({ files: {}, directory: 'live' }), {
    east: [server('east')],
    west: [server('west')],
    later: [server('later'), 'dependencies { paths = ["../east"] }'],
  })
  const gates = ['east', 'west'].map((name) => stack.hold(`create ${name}`))
  const running = stack.units('apply')
  await Promise.all(gates.map(({ reached }) => reached))

  const patience = setTimeout(TERRAGRUNTS_PATIENCE_MS + 12_000)
  const main = await running.cancel()
  expect(outcomesOf(main)).toEqual({ east: 'unfinished', west: 'unfinished', later: 'skipped' })
  const posting = main.post()
  gates[0].release()
  await patience
  gates[1].release()
  const post = await posting

  expect(post).toMatchObject({ code: 0, orphans: [], report: { stop: { kind: 'cancelled' } } })
  expect(post.report.stacks.map(({ outcome }) => outcome)).not.toContain('unfinished')
  expect(['east', 'west', 'later'].map((unit) => stack.objectsOf(unit).length)).toEqual([1, 1, 0])
  expectClean(await stack.units('apply'))
  expect(stack.calls.toSorted()).toEqual(['create east', 'create later', 'create west'])
})
