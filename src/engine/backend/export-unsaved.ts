// Exports unsaved state as a file to upload, so that it outlives the runner, and reads it back.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { advice, type Advice } from '../../messages/advice.js'
import { input } from '../../messages/inputs.js'
import type { UnsavedFile } from '../../messages/state-advice.js'
import type { PushVerdict } from '../../policy/unsaved.js'
import type { Run } from '../../runtime/runtime.js'
import { decodeText } from '../../support/encoding.js'
import { codeOf, messageOf, UserError } from '../../support/errors.js'
import { listSome } from '../../support/text.js'
import { decrypt, encrypt, sealedAs } from '../../terraform/envelope.js'
import { unsavedName } from '../../terraform/state/unsaved-name.js'

/**
 * Sets the `unsaved-state` output to `file`. Call it before a push, in case the run is killed. With
 * several stacks, the file is always copied to `place`. Resolves to the copy, if any.
 */
export async function offerUnsaved(run: Run, file: string, place?: string) {
  const { settings, ledger } = run
  const { statePassphrase } = settings
  const last = ledger.events.findLast(
    (one) => one.type === 'state-pushed' || (one.type === 'state-unsaved' && one.file === file),
  )
  if (last?.type === 'state-unsaved') return undefined
  let copy: string | undefined
  try {
    if (statePassphrase !== undefined || place !== undefined)
      copy = await writeCopy(run, file, place)
  } catch (error) {
    const verb = statePassphrase ? 'encrypted' : 'copied'
    ledger.notice('warning', `${file} could not be ${verb} for upload: ${messageOf(error)}.`)
  }
  // Where encryption was asked for, a step that uploads the output must never get the plain file.
  ledger.append({ type: 'state-unsaved', file, offered: copy ?? (statePassphrase ? null : file) })
  return copy
}

async function writeCopy({ settings, runtime }: Run, file: string, place?: string) {
  const { statePassphrase } = settings
  const plain = readFileSync(file)
  const content = statePassphrase ? await encrypt('state', plain, statePassphrase) : plain
  const prefix = path.join(path.dirname(runtime.scratch.directory), 'tf-recover-state-')
  const folder = place === undefined ? mkdtempSync(prefix) : path.dirname(place)
  const name = place === undefined ? unsavedName(undefined, true) : path.basename(place)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  // One stack may leave two files, from two copies of its directory.
  let copy = path.join(folder, name)
  for (let count = 2; existsSync(copy); count++) copy = path.join(folder, `${count}.${name}`)
  writeFileSync(copy, content, { mode: 0o600 })
  return copy
}

/** Whether this run has a state file that it has not yet pushed to the backend. */
export function isUnsaved({ events }: Run['ledger']): boolean {
  const last = events.findLast(({ type }) => type === 'state-unsaved' || type === 'state-pushed')
  return last?.type === 'state-unsaved'
}

export function notePushed(ledger: Run['ledger']): void {
  const copy = ledger
    .all('state-unsaved')
    .findLast(({ file, offered }) => offered && offered !== file)
  ledger.append({ type: 'state-pushed' })
  if (copy?.offered) rmSync(path.dirname(copy.offered), { recursive: true, force: true })
}

export function saveByHand(run: Run, file: string, lockId?: string): Advice {
  const { unsavedCopy, isOfScript, restoreState } = run.settings
  const known = asKnown(run, file)
  if (!unsavedCopy) return advice('restore-state', known, lockId)
  const given = known.isGiven ? restoreState : undefined
  const way = isOfScript
    ? advice('restore-stack', unsavedCopy.file, unsavedCopy.isEncrypted, lockId)
    : advice('restore-units', given ?? path.dirname(unsavedCopy.file), known, lockId)
  return known.isGiven ? way : { ...way, alternative: advice('push-by-hand', file, lockId) }
}

/** The next step for a state file that must not be pushed. */
export function adviceOn(run: Run, verdict: Exclude<PushVerdict, { kind: 'push' }>, file: string) {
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
  const { restored, unsavedCopy: copy, statePassphrase } = settings
  if (given !== undefined) {
    const { name = given, isEncrypted = statePassphrase !== undefined } = restored ?? {}
    return { name, isGiven: true, isEncrypted }
  }
  if (copy) return { name: file, isGiven: false, isEncrypted: copy.isEncrypted, copy: copy.file }
  const { offered } = ledger.all('state-unsaved').at(-1) ?? {}
  return { name: file, isGiven: false, isEncrypted: offered !== file }
}

/** A decrypted copy of the file that `restore-state` names, in the scratch directory. */
export async function readRestored(run: Run): Promise<string | undefined> {
  const { restoreState: name, restored } = run.settings
  return restored?.file ?? (name && openUnsaved(run, name, 'restored.tfstate'))
}

/** Checks and decrypts the file `name`, and resolves to the path of its plain `copy`. */
export async function openUnsaved({ settings, runtime }: Run, name: string, copy: string) {
  const { root, statePassphrase } = settings
  const given = path.resolve(root, name)
  const content = await readFile(given).catch((error: unknown) => {
    const why = whyUnread(given, error)
    throw new UserError(`${input('restore-state')} is ${name}, but ${why}. Nothing was applied.`)
  })
  const kind = sealedAs(content)
  if (kind && kind !== 'state')
    throw new UserError(`${input('restore-state')} is ${name}, which is a ${kind}.`)
  if (kind && !statePassphrase) {
    throw new UserError(`The state file ${name} is encrypted. Set ${input('state-passphrase')}.`)
  }
  // Refuse an unencrypted file, or anyone who can swap the file could have any state pushed.
  if (!kind && statePassphrase) {
    throw new UserError(
      `A passphrase is set, but ${name} is not an encrypted state: it is damaged, or it was saved ` +
        'without a passphrase.',
    )
  }
  const file = runtime.scratch.file(copy)
  const plain = statePassphrase ? await decrypt('state', content, statePassphrase, name) : content
  // An editor may have added a byte order mark.
  writeFileSync(file, decodeText(plain), { mode: 0o600 })
  return file
}

function whyUnread(file: string, error: unknown): string {
  if (codeOf(error) === 'ENOENT') return 'there is no such file'
  if (codeOf(error) !== 'EISDIR') return messageOf(error)
  return `only Terragrunt's units take a folder. Give this stack's own file, of: ${listSome(readdirSync(file).sort(), 20) || 'none'}`
}
