// Which stack an unsaved state belongs to, and which state its apply started from. The serial
// cannot show that, since each failed save raises it. Stored in the file; Terraform ignores it.
import { createHash, randomUUID } from 'node:crypto'
import { z } from 'zod'
import { parseJson, stringifyJson } from '../../support/json.js'
import { recordsOf, stateJson, type State, type StateRecord } from './state.js'

const originJson = z.object({
  version: z.literal(1),
  stack: z.object({ type: z.string(), backend: z.string(), workspace: z.string() }),
  /** Missing if the plan could not be read, as when OpenTofu encrypts it. */
  base: z
    .object({
      lineage: z.string(),
      serial: z.number(),
      /** Each address or output, with a digest of each of its records. */
      records: z.array(z.tuple([z.string(), z.array(z.string())])),
      /** The addresses that the apply began to delete, which its intermediate saves may lack. */
      deleted: z.array(z.string()),
    })
    .optional(),
})

export type Origin = z.infer<typeof originJson>
type Base = NonNullable<Origin['base']>

export function originIn({ note }: State): Origin | undefined {
  return originJson.safeParse(note).data
}

export function withOrigin(text: string, origin: Origin): string {
  return `${stringifyJson({ ...stateJson.parse(parseJson(text)), tf_recover: origin })}\n`
}

/** `prior` is the state in the plan that was applied. */
export function baseOf(prior: State, deleted: string[]): Base {
  const records = [...recordsOf(prior)].map(([name, all]): Base['records'][number] => [
    name,
    all.map(digestOf),
  ])
  return { lineage: prior.lineage ?? '', serial: prior.serial, records, deleted }
}

/**
 * The addresses and outputs in `saved` that another run must have written. If `saved` is only an
 * intermediate save of our apply, each record matches either `base` or `unsaved`.
 */
export function writtenByOthers(saved: State, unsaved: State, base: Base): string[] {
  const [now, last, first] = [recordsOf(saved), recordsOf(unsaved), new Map(base.records)]
  const deleted = new Set(base.deleted)
  const changed = [...now].filter(([name, all]) => {
    const own = [...(first.get(name) ?? []), ...(last.get(name) ?? []).map(digestOf)]
    return all.some((one) => !own.includes(digestOf(one)))
  })
  const isRemoved = (name: string) => first.has(name) && !now.has(name) && !deleted.has(name)
  return [...changed.map(([name]) => name), ...[...last.keys()].filter(isRemoved)]
}

/**
 * The state's text with the serial that follows `saved`'s, so that `state push` refuses it if
 * anyone has written since. A lineage is filled in, because Terraform skips the check without one.
 */
export function asSuccessor(text: string, saved: State): string {
  const json = stateJson.parse(parseJson(text))
  const lineage = json.lineage || saved.lineage || randomUUID()
  return stringifyJson({ ...json, tf_recover: undefined, lineage, serial: saved.serial + 1 })
}

function digestOf({ tainted, values }: StateRecord): string {
  const text = stringifyJson([tainted, values])
  return createHash('sha256').update(text).digest('base64url')
}
