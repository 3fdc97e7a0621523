/** A function that calls `make` the first time, and gives the same result ever after. */
export function once<T>(make: () => T): () => T {
  let result: { value: T } | undefined
  return () => (result ??= { value: make() }).value
}

/** Like `once`, but a call after one that has rejected tries again. */
export function untilFulfilled<T>(make: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined
  return () =>
    (result ??= make().catch((error: unknown) => {
      result = undefined
      throw error
    }))
}

/** The entry of `cache` for `key`, made if it is not there yet. */
export function cached<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  if (!cache.has(key)) cache.set(key, make())
  return cache.get(key) as V
}
