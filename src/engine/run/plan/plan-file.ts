import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { input, term } from '../../../messages/inputs.js'
import type { Run } from '../../../runtime/runtime.js'
import type { Settings } from '../../../settings/settings.js'
import { codeOf, messageOf, UserError } from '../../../support/errors.js'
import { tryParseJson } from '../../../support/json.js'
import { once } from '../../../support/lazy.js'
import { decrypt, encrypt, newSalt, prepareKey, sealedAs } from '../../../terraform/envelope.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import type { PlannedRun } from '../../stack-run.js'
import { packMadeFiles, warnOfMadeFiles } from './made-files.js'
import { describeOrigins } from './origins.js'

/** The first entry of the zip that has the plans of Terragrunt's units. */
export const UNITS_ENTRY = 'tf-recover-units.json'
/** The byte offset of the first entry's name in a zip file. */
const FIRST_NAME_AT = 30

/** Reads and decrypts `plan-file`, which must be a Terragrunt one exactly if `hasUnits`. */
export async function readPlanFile(settings: Settings, hasUnits = false): Promise<Buffer> {
  const content = await readDecrypted(settings)
  const name = content.toString('utf8', FIRST_NAME_AT, FIRST_NAME_AT + UNITS_ENTRY.length)
  if (hasUnits === (name === UNITS_ENTRY)) return content
  throw new UserError(
    `${settings.planFile ?? ''} was ${hasUnits ? 'not ' : ''}made with ${input('tool', 'terragrunt')}` +
      `${hasUnits ? ', or is damaged' : ''}. Nothing was applied. Give this ${term('step')} the ${input('tool')} of ` +
      `the ${term('step')} that made the plan.`,
  )
}

async function readDecrypted({ root, planFile = '', planPassphrase }: Settings): Promise<Buffer> {
  const content = await readFile(path.resolve(root, planFile)).catch((error: unknown) => {
    const why = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error)
    throw new UserError(
      `${input('plan-file')} is ${planFile}, but ${why}. Nothing was applied. ` +
        'Download the plan that was reviewed to that path, relative to the workspace.',
    )
  })
  if (sealedAs(content) === 'plan') {
    if (planPassphrase) return decrypt('plan', content, planPassphrase, planFile)
    throw new UserError(`The plan file ${planFile} is encrypted. Set ${input('plan-passphrase')}.`)
  }
  // Refuse an unencrypted file, or anyone who can swap the file could have any plan applied.
  if (planPassphrase) {
    throw new UserError(
      `${input('plan-passphrase')} is set, but ${planFile} is not an encrypted plan: it is damaged, ` +
        'or it was saved without a passphrase.',
    )
  }
  return content
}

const ownSalt = once(newSalt)

/** Deriving a key is slow by design, so start it while Terraform plans. */
export function preparePlanKey({ command, planFile, planPassphrase }: Settings): void {
  if (command === 'plan' && planFile !== undefined && planPassphrase)
    prepareKey(planPassphrase, ownSalt())
}

/** Saves the plan to `plan-file` or, as Terraform would without one, to where `-out` says. */
export async function savePlanFile(run: PlannedRun, replace: string[], note?: string) {
  const { settings, stack, first } = run
  const { directory, planFile } = settings
  const { out } = stack.args
  // A Terragrunt unit also writes its `-out` file, since its hooks may read that.
  if (out !== undefined && (planFile === undefined || settings.stack)) {
    await save(await contentOf(run, replace, note), directory, '-out', out)
  }
  if (planFile === undefined) return
  const plain = await contentOf(run, replace, note, true)
  await writePlanFile(run, plain, !settings.stack && (await first.archive()) !== undefined)
}

/** Writes `plan-json`. With no plan, removes the old file so that no policy tool reads it. */
export async function writePlanJson(
  { settings }: Run,
  saved?: SavedPlan,
  unit = settings.stack?.name,
): Promise<void> {
  const { root, planJson } = settings
  if (planJson === undefined) return
  // Replace `..`, so that a unit outside the working directory still lands inside `plan-json`.
  const folders = unit?.split('/').map((name) => (name === '..' ? '_' : name))
  const file = folders ? path.join(planJson, ...folders, 'tfplan.json') : planJson
  await save(saved && Buffer.from(await saved.json()), root, input('plan-json'), file)
}

/** `isClear` unless the content is encrypted already, or is not for the user. */
export async function writePlanFile({ settings, ledger }: Run, plain: Buffer, isClear: boolean) {
  const { root, planFile = '', planPassphrase } = settings
  const content = planPassphrase ? await encrypt('plan', plain, planPassphrase, ownSalt()) : plain
  await save(content, root, input('plan-file'), planFile)
  // Warn, since a misspelt or withheld workflow secret looks just like an omitted input.
  if (planPassphrase || !isClear) return
  ledger.notice(
    'warning',
    `${planFile} is not encrypted, since ${input('plan-passphrase')} is empty. It holds every secret in ` +
      'the plan in clear text, so do not upload it.',
  )
}

/**
 * The plan file's content, plus its origins and a `note` of later stages. If `isForReview`, it also
 * gets the diff and the files that the plan created.
 */
async function contentOf(
  run: PlannedRun,
  replace: string[],
  note?: string,
  isForReview = false,
): Promise<Buffer> {
  const withFiles = isForReview && run.first.hasChanges !== false
  const content = await readFile(run.first.file)
  if (!(await run.first.archive())) {
    if (withFiles) warnOfMadeFiles(run, await run.first.json())
    if (note === undefined) return content
    throw new UserError(
      `A plan that OpenTofu encrypts cannot say that it is only a first stage. Use ${input('plan-passphrase')} instead.`,
    )
  }
  const origins = await describeOrigins(run, run.first, replace)
  const files = withFiles ? await packMadeFiles(run, content) : {}
  const diff = isForReview ? run.first.diff : undefined
  if ((note ?? origins ?? diff) === undefined && Object.keys(files).length === 0) return content
  const { annotate } = await import('../../../terraform/plan/archive.js')
  return Buffer.from(annotate(content, { note, origins }, files, diff))
}

async function save(
  content: Buffer | undefined,
  base: string,
  input: string,
  file: string,
): Promise<void> {
  const target = path.resolve(base, file)
  const partial = `${target}.partial`
  try {
    if (!content) {
      await rm(target, { force: true })
      return
    }
    await mkdir(path.dirname(target), { recursive: true })
    await writeFile(partial, content, { mode: 0o600 })
    await rename(partial, target)
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined)
    if (codeOf(error)?.endsWith('EISDIR'))
      throw new UserError(`${input} is ${file}, which is a folder. Give the path of a file.`)
    throw new UserError(`${input} is ${file}, which cannot be written: ${messageOf(error)}`)
  }
}

/** The note in a first stage's plan file, which describes the later stages. */
const stagedPlan = z.object({
  version: z.literal(1),
  deferred: z.array(z.object({ address: z.string(), reason: z.string() })),
  /** The user's own targets, which the stage's targets have replaced in the plan. */
  scope: z.array(z.object({ name: z.string(), value: z.string() })),
})

export function stagesOf(archive: PlanArchive | undefined, name: string | undefined) {
  if (archive?.note === undefined) return undefined
  const { data } = stagedPlan.safeParse(tryParseJson(archive.note))
  if (data) return data
  throw new UserError(
    `${name ?? ''} was made by a newer release of tf-recover, or is damaged. Nothing was applied.`,
  )
}
