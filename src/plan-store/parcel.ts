// A stored plan is a zip of two entries: the encrypted plan file, and a binding, which has the
// file's digest and says what it was planned for. Anyone may have uploaded the zip, so it is read
// in memory, and nothing in it is trusted until the passphrase authenticates the binding.
import { zipSync } from 'fflate'
import { z } from 'zod'
import { reason } from '../messages/reasons.js'
import { sha256, shortDigest } from '../support/digest.js'
import { unlessThrown } from '../support/errors.js'
import { tryParseJson } from '../support/json.js'
import { decrypt, encrypt, saltOf, sealedAs } from '../terraform/envelope.js'
import { readEntries } from '../terraform/plan/archive.js'
import { stop } from './stop.js'

export const MOST_BYTES = 512 * 2 ** 20
const [PLAN, BINDING] = ['plan.encrypted', 'binding.encrypted']

const subject = z.object({
  repository: z.string(),
  label: z.string(),
  /** Null if the plan was not made for a pull request. */
  pullRequest: z.number().nullable(),
  /** A pull request's last commit, or else the run's own. */
  commit: z.string(),
  /** The branch that the pull request goes into, where the event names it. */
  base: z.string().nullable(),
})
/** What a plan is for. */
export type Subject = z.infer<typeof subject>

const binding = subject.extend({
  version: z.literal(1),
  runId: z.string(),
  hasChanges: z.boolean(),
  sha256: z.string(),
})
type Binding = z.infer<typeof binding>

export interface StoredPlan extends Pick<Binding, 'runId' | 'hasChanges'> {
  /** The plan file, still encrypted. Empty if the plan step failed. */
  content: Buffer
}

const NOUNS: Record<keyof Subject | 'runId', string> = {
  repository: 'repository',
  label: 'label',
  pullRequest: 'pull request',
  commit: 'commit',
  base: 'base branch',
  runId: 'run',
}

/** The name is only used to find the artifact. The binding proves what the plan is for. */
export function artifactName({ label, pullRequest, commit }: Subject): string {
  const owner = pullRequest === null ? '' : `pr${pullRequest}-`
  return `tf-recover-plan-${owner}${commit}-${shortDigest(label)}`
}

export async function pack(about: Subject, plan: StoredPlan, passphrase: string): Promise<Buffer> {
  const { content, ...facts } = plan
  const head: Binding = { version: 1, ...about, ...facts, sha256: sha256(content) }
  const text = Buffer.from(JSON.stringify(head))
  const salt = content.length > 0 ? saltOf('plan', content) : undefined
  const sealed = await encrypt('binding', text, passphrase, salt)
  return Buffer.from(zipSync({ [BINDING]: sealed, [PLAN]: content }, { level: 0 }))
}

/** Halts unless the zip has the plan that the run `runId` has made for `about`. */
export async function unpack(
  zip: Buffer,
  about: Subject,
  runId: string,
  passphrase: string,
): Promise<StoredPlan> {
  const isOurs = (name: string) => name === PLAN || name === BINDING
  const entries = unlessThrown(() => readEntries(zip, isOurs, MOST_BYTES)) ?? {}
  const bytesOf = (name: string) => Buffer.from(entries[name] ?? new Uint8Array())
  const notAuthentic = stop(reason('stored-plan-not-authentic', runId))
  const sealed = bytesOf(BINDING)
  if (sealedAs(sealed) !== 'binding') throw notAuthentic
  const text = await decrypt('binding', sealed, passphrase, BINDING).catch(() => {
    throw notAuthentic
  })
  const { data: head } = binding.safeParse(tryParseJson(text.toString()))
  if (!head) throw stop(reason('stored-plan-too-new', runId))
  const content = bytesOf(PLAN)
  if (sha256(content) !== head.sha256) throw notAuthentic
  const wanted = { ...about, runId, base: head.base && about.base }
  const keys = Object.keys(NOUNS) as (keyof typeof NOUNS)[]
  const other = keys.find((key) => head[key] !== wanted[key])
  if (other) throw stop(reason('stored-plan-of-another', runId, NOUNS[other]))
  if (content.length === 0) throw stop(reason('last-plan-failed', runId))
  return { content, runId, hasChanges: head.hasChanges }
}
