import { memoize } from 'es-toolkit/function'
import pMemoize from 'p-memoize'

const sameKey = () => 0

/** A function that calls `make` the first time, and gives the same result ever after. */
export function once<T>(make: () => T): () => T {
  // The library's own `once` gives undefined after a call that threw.
  return memoize(make, { getCacheKey: sameKey })
}

/** Like `once`, but a call after one that has rejected tries again. */
export function untilFulfilled<T>(make: () => Promise<T>): () => Promise<T> {
  return pMemoize(make, { cacheKey: sameKey })
}

/** The entry of `cache` for `key`, made if it is not there yet. */
export function cached<K, V>(
  cache: { has(key: K): boolean; get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  if (!cache.has(key)) cache.set(key, make())
  return cache.get(key) as V
}
