import { cached } from './lazy.js'

export type Group<T> = [T, ...T[]]

/** Groups values by key, in insertion order. A plain object would reorder numeric keys. */
export function listsByKey<K, V>(entries: Iterable<readonly [K, V]>): Map<K, V[]> {
  const lists = new Map<K, V[]>()
  for (const [key, value] of entries) cached(lists, key, () => []).push(value)
  return lists
}

/** Groups items by key. The groups are in the order of their first members. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => string): Group<T>[] {
  return [...listsByKey(items.map((item) => [keyOf(item), item])).values()] as Group<T>[]
}

/** The last item with each key, in the order in which the keys first appear. */
export function lastOfEach<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()]
}
