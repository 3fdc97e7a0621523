// State that is not in its backend must outlive the runner: as a file to upload, and to bring back.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { advice, type Advice } from '../../messages/advice.js'
import type { UnsavedFile } from '../../messages/state-advice.js'
import type { Run } from '../../runtime/runtime.js'
import { decodeText } from '../../support/encoding.js'
import { codeOf, messageOf, UserError } from '../../support/errors.js'
import { decrypt, encrypt, sealedAs } from '../../terraform/envelope.js'
import type { Verdict } from './unsaved-verdict.js'

/** Makes `file` the run's `unsaved-state`, before a push is tried: the run may be killed then. */
export async function offerUnsaved({ settings, ledger, runtime }: Run, file: string) {
  const { statePassphrase } = settings
  const last = ledger.events.findLast(
    (one) => one.type === 'state-pushed' || (one.type === 'state-unsaved' && one.file === file),
  )
  if (last?.type === 'state-unsaved') return
  let copy: string | undefined
  try {
    if (statePassphrase) {
      const sealed = await encrypt('state', readFileSync(file), statePassphrase)
      const parent = path.dirname(runtime.scratch.directory)
      const name = path.join(mkdtempSync(path.join(parent, 'tf-recover-state-')), 'state.encrypted')
      writeFileSync(name, sealed, { mode: 0o600 })
      copy = name
    }
  } catch (error) {
    ledger.notice('warning', `${file} could not be encrypted for upload: ${messageOf(error)}.`)
  }
  // Where encryption was asked for, a step that uploads the output must never get the plain file.
  ledger.append({ type: 'state-unsaved', file, offered: statePassphrase ? (copy ?? null) : file })
}

/** Whether a file has state that the backend lacks. */
export function isUnsaved({ events }: Run['ledger']): boolean {
  const last = events.findLast(({ type }) => type === 'state-unsaved' || type === 'state-pushed')
  return last?.type === 'state-unsaved'
}

export function notePushed(ledger: Run['ledger']): void {
  const { file, offered } = ledger.all('state-unsaved').at(-1) ?? {}
  ledger.append({ type: 'state-pushed' })
  if (offered && offered !== file) rmSync(path.dirname(offered), { recursive: true, force: true })
}

export function saveByHand(run: Run, file: string, lockId?: string): Advice {
  return advice('restore-state', asKnown(run, file), lockId)
}

/** The way on for a file that is not to be pushed. */
export function adviceOn(run: Run, verdict: Exclude<Verdict, { kind: 'push' }>, file: string) {
  const known = asKnown(run, file)
  switch (verdict.kind) {
    case 'foreign':
      return advice('restore-to-its-stack', known)
    case 'unproven':
      return advice('compare-then-push', known, path.resolve(run.settings.root, known.name))
    case 'overtaken':
      return advice('import-from-unsaved', known, verdict.lacks)
  }
}

function asKnown({ ledger, settings }: Run, file: string): UnsavedFile {
  const given = isUnsaved(ledger) ? undefined : settings.restoreState
  if (given !== undefined)
    return { name: given, isGiven: true, isEncrypted: settings.statePassphrase !== undefined }
  const { offered } = ledger.all('state-unsaved').at(-1) ?? {}
  return { name: file, isGiven: false, isEncrypted: offered !== file }
}

/** A plain copy of the file that `restore-state` names, in the scratch directory. */
export async function readRestored({ settings, runtime }: Run): Promise<string | undefined> {
  const { root, restoreState: name, statePassphrase } = settings
  if (name === undefined) return undefined
  const content = await readFile(path.resolve(root, name)).catch((error: unknown) => {
    const why = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error)
    throw new UserError(`"restore-state" is ${name}, but ${why}. Nothing was applied.`)
  })
  const kind = sealedAs(content)
  if (kind === 'plan') throw new UserError(`"restore-state" is ${name}, which is a plan.`)
  if (kind && !statePassphrase) {
    throw new UserError(`The state file ${name} is encrypted. Set "state-passphrase".`)
  }
  // Otherwise anyone who can swap the file could have any state pushed.
  if (!kind && statePassphrase) {
    throw new UserError(
      `A passphrase is set, but ${name} is not an encrypted state: it is damaged, or it was saved ` +
        'without a passphrase.',
    )
  }
  const file = runtime.scratch.file('restored.tfstate')
  const plain = statePassphrase ? await decrypt('state', content, statePassphrase, name) : content
  // An editor may have given it a byte order mark.
  writeFileSync(file, decodeText(plain), { mode: 0o600 })
  return file
}
