import { batched } from '../../../src/support/batched.js'

test('items that are asked for together share a batch, as do those that come while it runs', async () => {
  const batches = []
  let later
  const double = batched(async (items) => {
    batches.push(items)
    if (batches.length === 1) later = [double(3), Promise.resolve(4).then(double)]
    await new Promise(setImmediate)
    return items.map((item) => 2 * item)
  })

  expect(await Promise.all([double(1), double(2)])).toEqual([2, 4])
  expect(await Promise.all(later)).toEqual([6, 8])
  expect(batches).toEqual([
    [1, 2],
    [3, 4],
  ])
})

test('a batch that fails rejects for each of its items, and for no later one', async () => {
  const check = batched((items) =>
    items.includes('bad') ? Promise.reject(new Error('no')) : Promise.resolve(items),
  )
  const results = await Promise.allSettled([check('bad'), check('good')])
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected'])
  expect(await check('good')).toBe('good')
})
