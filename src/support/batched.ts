/**
 * A function of one item that does its work for many at once: for all that are asked for together,
 * or while the batch before is at work. `work` gives a result for each item, in order.
 */
export function batched<Item, Result>(
  work: (items: readonly Item[]) => Promise<readonly Result[]>,
): (item: Item) => Promise<Result> {
  let next: { items: Item[]; results: Promise<readonly Result[]> } | undefined
  let idle: Promise<unknown> = Promise.resolve()
  return async (item) => {
    if (!next) {
      const items: Item[] = []
      const results = idle.then(() => {
        next = undefined
        return work(items)
      })
      next = { items, results }
      idle = results.catch(() => undefined)
    }
    const index = next.items.push(item) - 1
    return (await next.results)[index] as Result
  }
}
