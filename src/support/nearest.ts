import { distance } from 'fastest-levenshtein'

/** The name that `wanted` is most likely a typo of. A difference in digits is no typo. */
export function nearestTo(wanted: string, names: readonly string[]): string | undefined {
  const stem = (name: string) => name.replace(/\d+/g, '#')
  const isSwap = (name: string) => name.split('').sort().join() === wanted.split('').sort().join()
  const mostEdits = (name: string) => (wanted.length > 5 || isSwap(name) ? 2 : 1)
  return names
    .map((name) => ({ name, edits: distance(wanted.toLowerCase(), name.toLowerCase()) }))
    .filter(({ name, edits }) => edits <= mostEdits(name) && stem(name) !== stem(wanted))
    .sort((a, b) => a.edits - b.edits)[0]?.name
}
