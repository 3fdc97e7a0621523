/** A set of texts that finds those that stand at a place, however many of them start alike. */
export class SortedTexts {
  private readonly texts: string[] = []

  add(text: string): void {
    const place = this.firstThat((other) => other >= text, 0, this.texts.length)
    if (this.texts[place] !== text) this.texts.splice(place, 0, text)
  }

  /** Those that `whole` has at `start`, the shortest first. */
  at(whole: string, start: number): string[] {
    const found: string[] = []
    // Those from `low` up to `high` agree with it in their first `depth` characters.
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
