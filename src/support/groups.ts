import { groupBy } from 'es-toolkit/array'

export type Group<T> = [T, ...T[]]

/** In the order of their first members, which keys that read as numbers would not keep. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => string): Group<T>[] {
  return Object.values(groupBy(items, (item) => `:${keyOf(item)}`)) as Group<T>[]
}
