import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { Settings } from '../../settings/settings.js'
import { codeOf, messageOf, UserError } from '../../support/errors.js'
import { decrypt, encrypt, sealedAs } from '../../terraform/envelope.js'
import type { SavedPlan } from '../../terraform/stack.js'
import type { StackRun } from '../stack-run.js'

/** The content of `plan-file`, decrypted. */
export async function readPlanFile({
  root,
  planFile = '',
  planPassphrase,
}: Settings): Promise<Buffer> {
  const content = await readFile(path.resolve(root, planFile)).catch((error: unknown) => {
    const why = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error)
    throw new UserError(
      `"plan-file" is ${planFile}, but ${why}. Nothing was applied. ` +
        'Download the plan that was reviewed to that path, relative to the workspace.',
    )
  })
  if (sealedAs(content) === 'plan') {
    if (planPassphrase) return decrypt('plan', content, planPassphrase, planFile)
    throw new UserError(`The plan file ${planFile} is encrypted. Set "plan-passphrase".`)
  }
  // Otherwise anyone who can swap the file could have any plan applied.
  if (planPassphrase) {
    throw new UserError(
      `"plan-passphrase" is set, but ${planFile} is not an encrypted plan: it is damaged, ` +
        'or it was saved without a passphrase.',
    )
  }
  return content
}

/** Saves the plan to `plan-file` or, as Terraform would without one, to where `-out` says. */
export async function savePlanFile(
  run: StackRun,
  saved: SavedPlan,
  additions: Additions,
): Promise<void> {
  const { settings, stack, ledger } = run
  const { root, directory, planFile, planPassphrase } = settings
  const { out } = stack.args
  if (planFile === undefined) {
    if (out !== undefined) await save(await contentOf(saved, additions), directory, '-out', out)
    return
  }
  const plain = await contentOf(saved, additions)
  const content = planPassphrase ? await encrypt('plan', plain, planPassphrase) : plain
  await save(content, root, '"plan-file"', planFile)
  // A workflow cannot tell a secret that is misspelt, or withheld, from an input that is left out.
  if (planPassphrase || !(await saved.archive())) return
  ledger.notice(
    'warning',
    `${planFile} is not encrypted, since "plan-passphrase" is empty. It holds every secret of ` +
      'the plan in clear, so do not upload it.',
  )
}

interface Additions {
  /** One of a tainted object is noted, so that `keep` yields to it on apply. */
  replace: string[]
  /** What later stages are to do. */
  note: string | undefined
}

async function contentOf(saved: SavedPlan, { replace, note }: Additions): Promise<Buffer> {
  const content = await readFile(saved.file)
  if (replace.length === 0 && note === undefined) return content
  if (!(await saved.archive())) {
    if (note === undefined) return content
    throw new UserError(
      'A plan that OpenTofu encrypts cannot say that it is only a first stage. Use "plan-passphrase" instead.',
    )
  }
  const both = (await saved.details()).changes.flatMap(({ address, reason }) =>
    reason === 'replace_because_tainted' && replace.includes(address) ? address : [],
  )
  if (both.length === 0 && note === undefined) return content
  const { annotate } = await import('../../terraform/plan/archive.js')
  return Buffer.from(annotate(content, both, note))
}

async function save(content: Buffer, base: string, input: string, file: string): Promise<void> {
  const target = path.resolve(base, file)
  const partial = `${target}.partial`
  try {
    await mkdir(path.dirname(target), { recursive: true })
    await writeFile(partial, content, { mode: 0o600 })
    await rename(partial, target)
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined)
    throw new UserError(`${input} is ${file}, which cannot be written: ${messageOf(error)}`)
  }
}
