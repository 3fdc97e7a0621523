/** Breaks an error's detail into lines as Terraform does: between words, and not if it is indented. */
export function wrapDetail(detail: string, width: number): string {
  return detail
    .split('\n')
    .map((line) => (line.startsWith(' ') ? line : wrapLine(line, width)))
    .join('\n')
}

function wrapLine(line: string, width: number): string {
  let column = 0
  return line.replace(/([^\S\u00A0]*)([\S\u00A0]+|$)/g, (both, gap: string, word: string) => {
    const length = Array.from(word).length
    const start = column + gap.length
    const breaks = start > 1 && length > 0 && start + length > width
    column = breaks ? length : start + length
    return breaks ? `\n${word}` : both
  })
}
