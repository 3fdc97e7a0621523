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
/** Where a zip has the name of its first entry. */
const FIRST_NAME_AT = 30

/** The content of `plan-file`, decrypted. It must be that of one stack, or with `hasUnits` of many. */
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
  // Otherwise anyone who can swap the file could have any plan applied.
  if (planPassphrase) {
    throw new UserError(
      `${input('plan-passphrase')} is set, but ${planFile} is not an encrypted plan: it is damaged, ` +
        'or it was saved without a passphrase.',
    )
  }
  return content
}

const ownSalt = once(newSalt)

/** Deriving a key is slow by design, so it goes on while Terraform plans. */
export function preparePlanKey({ command, planFile, planPassphrase }: Settings): void {
  if (command === 'plan' && planFile !== undefined && planPassphrase)
    prepareKey(planPassphrase, ownSalt())
}

/** Saves the plan to `plan-file` or, as Terraform would without one, to where `-out` says. */
export async function savePlanFile(run: PlannedRun, replace: string[], note?: string) {
  const { settings, stack, first } = run
  const { directory, planFile } = settings
  const { out } = stack.args
  // A unit's hooks may read that file, and its `plan-file` is only a part of the run's.
  if (out !== undefined && (planFile === undefined || settings.stack)) {
    await save(await contentOf(run, replace, note), directory, '-out', out)
  }
  if (planFile === undefined) return
  const plain = await contentOf(run, replace, note, true)
  await writePlanFile(run, plain, !settings.stack && (await first.archive()) !== undefined)
}

/** With no plan, it removes the file, which a policy tool would take for this run's. */
export async function writePlanJson(
  { settings }: Run,
  saved?: SavedPlan,
  unit = settings.stack?.name,
): Promise<void> {
  const { root, planJson } = settings
  if (planJson === undefined) return
  // A unit outside the working directory gets a folder inside this one too.
  const folders = unit?.split('/').map((name) => (name === '..' ? '_' : name))
  const file = folders ? path.join(planJson, ...folders, 'tfplan.json') : planJson
  await save(saved && Buffer.from(await saved.json()), root, input('plan-json'), file)
}

/** `isClear` unless the content is encrypted already, or is not for the user. */
export async function writePlanFile({ settings, ledger }: Run, plain: Buffer, isClear: boolean) {
  const { root, planFile = '', planPassphrase } = settings
  const content = planPassphrase ? await encrypt('plan', plain, planPassphrase, ownSalt()) : plain
  await save(content, root, input('plan-file'), planFile)
  // A workflow cannot tell a secret that is misspelt, or withheld, from an input that is left out.
  if (planPassphrase || !isClear) return
  ledger.notice(
    'warning',
    `${planFile} is not encrypted, since ${input('plan-passphrase')} is empty. It holds every secret in ` +
      'the plan in clear text, so do not upload it.',
  )
}

/**
 * The plan's file, with the addresses whose replacement was asked for, a `note` of later stages and,
 * if it `isForReview`, its diff and the files that the plan has made.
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

/** What the plan file of a first stage says of the rest. */
const stagedPlan = z.object({
  version: z.literal(1),
  deferred: z.array(z.object({ address: z.string(), reason: z.string() })),
  /** The user's own targets, which the plan's have taken the place of. */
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
