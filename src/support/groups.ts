import { cached } from './lazy.js'

export type Group<T> = [T, ...T[]]

/** The values of each key. Both keep their order, which an object's keys would not if numeric. */
export function listsByKey<K, V>(entries: Iterable<readonly [K, V]>): Map<K, V[]> {
  const lists = new Map<K, V[]>()
  for (const [key, value] of entries) cached(lists, key, () => []).push(value)
  return lists
}

/** In the order of their first members. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => string): Group<T>[] {
  return [...listsByKey(items.map((item) => [keyOf(item), item])).values()] as Group<T>[]
}
