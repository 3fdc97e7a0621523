import { importNow } from '../../../../src/engine/act/state-writer.js'

const WANTED = { address: 'thing.a', id: 'a' }
const IMPORTED = JSON.stringify({
  resources: [{ mode: 'managed', type: 'thing', name: 'a', instances: [{ attributes: {} }] }],
})

/** Notes each write of state. */
function stackWith(previewsImports) {
  const writes = []
  const noting =
    (name) =>
    async (...args) =>
      void writes.push([name, ...args])
  const plan = async () => ({ errors: [], plan: { priorState: async () => IMPORTED } })
  const state = Object.fromEntries(
    ['copyIn', 'import', 'edit', 'taint'].map((it) => [it, noting(it)]),
  )
  return { previewsImports, plan, state, writes }
}

test('an object goes into state tainted in one write, so that no kill can leave it untainted', async () => {
  const stack = stackWith(true)

  await importNow(stack, WANTED, { isTainted: true })

  expect(stack.writes.map(([name]) => name)).toEqual(['copyIn'])
  const [[, , source]] = stack.writes
  expect(JSON.parse(source).resources[0].instances[0].status).toBe('tainted')
})

test('an engine that would need two writes makes none', async () => {
  const stack = stackWith(false)

  await expect(importNow(stack, WANTED, { isTainted: true })).rejects.toThrow('one write')

  expect(stack.writes).toEqual([])
})
