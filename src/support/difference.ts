/** One value that a live object has, and that the configuration would change. */
export interface Difference {
  /** Such as `tags.team`. */
  path: string
  /** Each is JSON, or words in brackets. Both are null with `plan-detail: addresses`. */
  before: string | null
  after: string | null
}

const MOST_LINES = 50

export function differenceLines(differences: readonly Difference[] = []): string[] {
  const lines = differences.slice(0, MOST_LINES).map(({ path, before, after }) => {
    return before === null ? `  ${path}` : `  ${path}: ${before} -> ${after ?? ''}`
  })
  const rest = differences.length - MOST_LINES
  return rest > 0 ? [...lines, `  The JSON report has ${rest} more.`] : lines
}
