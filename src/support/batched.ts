/**
 * Turns `work` on a list into a function of one item. Calls made together, or while the previous
 * batch is running, share one batch. `work` returns a result for each item, in order.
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
