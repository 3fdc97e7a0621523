import fs from 'node:fs'
import { basename } from 'node:path'

const FOLDER = new URL('../../../fixtures/failures/', import.meta.url)

/** Every model-labelled failure: `{ id, provider, set, errors, class, also_ok }`. */
export const CASES = fs
  .readdirSync(FOLDER)
  .filter((file) => file.endsWith('.jsonl'))
  .flatMap((file) =>
    fs
      .readFileSync(new URL(file, FOLDER), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .map((labelled) => ({ ...labelled, name: labelled.id, provider: basename(file, '.jsonl') })),
  )

/** The classes that count as right for a case. Not knowing is as safe as `permanent`. */
export function acceptable(labelled) {
  const classes = [labelled.class, ...labelled.also_ok]
  return classes.includes('permanent') ? [...classes, 'unknown'] : classes
}

export const error = (summary, detail = '', address) => ({
  severity: 'error',
  summary,
  detail,
  ...(address && { address }),
})
