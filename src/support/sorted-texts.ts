/** A set of strings that finds those at a given offset of a text, even if many share a prefix. */
export class SortedTexts {
  private readonly texts: string[] = []

  add(text: string): void {
    const place = this.firstThat((other) => other >= text, 0, this.texts.length)
    if (this.texts[place] !== text) this.texts.splice(place, 0, text)
  }

  /** The members that occur in `whole` at `start`, shortest first. */
  at(whole: string, start: number): string[] {
    const found: string[] = []
    // The members from `low` up to `high` match `whole` in their first `depth` characters.
    let [low, high] = [0, this.texts.length]
    for (let depth = 0; high - low > 1; depth++) {
      const shortest = this.texts[low]
      if (shortest?.length === depth) found.push(shortest)
      const code = whole.charCodeAt(start + depth)
      low = this.firstThat((text) => text.charCodeAt(depth) >= code, low, high)
      high = this.firstThat((text) => text.charCodeAt(depth) > code, low, high)
    }
    const last = low < high ? this.texts[low] : undefined
    if (last !== undefined && whole.startsWith(last, start)) found.push(last)
    return found
  }

  /** A binary search. It gives `high` if `holds` is true of none. */
  private firstThat(holds: (text: string) => boolean, low: number, high: number): number {
    while (low < high) {
      const middle = (low + high) >>> 1
      if (holds(this.texts[middle] ?? '')) high = middle
      else low = middle + 1
    }
    return low
  }
}
