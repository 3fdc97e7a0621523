// An error as it is shown: its cause first, and in lines that need no scrolling.

const WIDTH = 100
const MOST_LINES = 6
const SHORTEST_CAUSE = 30
const SCRIPT = /^Error running command /m
/** Captures an SDK error from the service's error code on, without the SDK's own prefix. */
const CODED =
  /\b(?:api error |RequestID: [^,]*, (?:HostID: [^,]*, )?(?:api error )?|googleapi: )(?!.*\bapi error )(.+)/

/** The cause in a long error; undefined for a short one. Go's wrapping puts the cause last. */
export function causeIn(message: string): string | undefined {
  const lines = message.trim().split('\n')
  const [first = ''] = lines
  if (first.length <= 2 * WIDTH) {
    const all = wrapped(message.trim()).split('\n')
    if (all.length <= MOST_LINES * 2) return undefined
    // A script's last lines say why it failed.
    if (SCRIPT.test(message)) return [first, '…', ...all.slice(1 - MOST_LINES)].join('\n')
    const isOneChain = lines.length === 2 && (lines[1]?.length ?? 0) > 2 * WIDTH
    return isOneChain ? causeIn(lines[1] ?? '') : leadOf(lines)
  }
  const coded = CODED.exec(first)?.[1]
  const start = [...first.matchAll(/: (?=\S)/g)].findLast(({ index }) => {
    const isQuoted = first.slice(0, index).split('"').length % 2 === 0
    return !isQuoted && first.length - index > SHORTEST_CAUSE
  })
  return leadOf([coded ?? (start ? first.slice(start.index + 2) : first)])
}

function leadOf(lines: string[]): string {
  const all = wrapped(lines.join('\n')).split('\n')
  return [...all.slice(0, MOST_LINES), ...(all.length > MOST_LINES ? ['…'] : [])].join('\n')
}

/** Breaks long lines at spaces. A word that is longer than a line stays whole, to be copied. */
export function wrapped(text: string): string {
  const piece = new RegExp(`(?:.{0,${WIDTH - 1}}\\S|\\s*\\S+)(?= |$) ?`, 'gs')
  const broken = (line: string) => (line.match(piece) ?? []).map((one) => one.trimEnd())
  const lines = text.split('\n').flatMap((line) => (line.length <= WIDTH ? line : broken(line)))
  return lines.join('\n')
}
