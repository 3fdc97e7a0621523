import { compact } from 'es-toolkit/array'

const SHORTEST_VALUE = 8
const SHORTEST_LINE = 16
/** Words and numbers, such as `production`, `us-east-1` or `10.0.0.1`, turn up everywhere. */
const ORDINARY =
  /^[A-Z]?[a-z]*(?:[ ._/-][a-z]+)*(?:[ ._/-]?\d{1,3}|-\d[a-z])?$|^[A-Z]{1,12}$|^[\d.:/-]+$/
const LONGEST_ORDINARY = 24
const PEM_ARMOUR = /^-----(BEGIN|END) /

/**
 * The parts of a secret that are worth masking. The runner hides a mask wherever it appears, and
 * drops any job output that holds one, so masking `true`, or the lone brace of a multi-line value,
 * would wreck the rest of the job. The run's own text is redacted whether or not it is masked.
 */
export function masksFor(secret: string): string[] {
  const lines = compact(secret.split(/[\r\n]+/).map((line) => line.trim()))
  const shortest = lines.length > 1 ? SHORTEST_LINE : SHORTEST_VALUE
  return lines.filter(
    (line) =>
      line.length >= shortest &&
      /[\p{L}\p{N}]/u.test(line) &&
      !PEM_ARMOUR.test(line) &&
      (line.length > LONGEST_ORDINARY || !ORDINARY.test(line)),
  )
}
