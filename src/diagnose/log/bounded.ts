/**
 * A copy of a string that shares no memory with it. In V8 a slice keeps its whole source alive, so
 * remembering an address would otherwise keep the chunk of the log that it came from.
 */
export function detach(text: string): string {
  // Slicing a concatenation forces V8 to make a copy.
  return ` ${text}`.slice(1)
}

/** A map that forgets its oldest entries, so that no log can fill memory. */
export class RecentMap<Value> extends Map<string, Value> {
  constructor(
    private readonly limit: number,
    private readonly onForget?: (value: Value) => void,
  ) {
    super()
  }

  override set(key: string, value: Value): this {
    this.delete(key)
    super.set(detach(key), value)
    if (this.size <= this.limit) return this
    // Finding the oldest entry takes longer after each deletion, so drop many at a time.
    for (const [oldest, forgotten] of this) {
      if (this.size <= this.limit * 0.75) break
      this.delete(oldest)
      this.onForget?.(forgotten)
    }
    return this
  }
}
