// State that is not in its backend must outlive the runner: as a file to upload, and to bring back.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { command } from '../../policy/advice.js'
import type { Run } from '../../runtime/runtime.js'
import type { Advice } from '../../support/advice.js'
import { codeOf, messageOf, UserError } from '../../support/errors.js'
import { shellWord } from '../../support/text.js'
import { decrypt, encrypt, sealedAs } from '../../terraform/envelope.js'

/** Makes `file` the run's `unsaved-state`, before a push is tried: the run may be killed then. */
export async function offerUnsaved(
  { settings, ledger, runtime }: Run,
  file: string,
): Promise<void> {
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

export function saveByHand({ ledger, settings }: Run, file: string, lockId?: string): Advice {
  const unlock = lockId
    ? ` and, once you are sure that its holder is dead, "unlock: ${lockId}"`
    : ''
  const restore = `give it to the next run as "restore-state"${unlock}`
  if (settings.restoreState !== undefined && !isUnsaved(ledger)) {
    return mergeByHand(settings.restoreState, `run again${unlock}, or `)
  }
  const isSealed = ledger.all('state-unsaved').at(-1)?.offered !== file
  const kept = isSealed
    ? 'The "unsaved-state" output has the path of an encrypted copy.'
    : 'It holds secrets in clear, and its path is the "unsaved-state" output.'
  return command(
    `The only copy of the new state is ${file}. ${kept} Keep it before this machine goes away, ` +
      `apply nothing until it is pushed, and ${restore}. Or push it from here:`,
    [
      ...(lockId ? [`terraform force-unlock ${shellWord(lockId)}`] : []),
      `terraform state push ${shellWord(file)}`,
    ].join('\n'),
  )
}

/** For a file that an earlier run left. `retry` is a way forward, if another push may work. */
export function mergeByHand(name: string, retry = ''): Advice {
  return {
    text:
      `If ${name} has been brought back before, delete it, and any artifact that holds it. If not, ` +
      `keep it, and apply nothing until the backend has its objects: ${retry}import them. ` +
      '"tf-recover decrypt" shows an encrypted file.',
  }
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
  writeFileSync(file, new TextDecoder().decode(plain), { mode: 0o600 })
  return file
}
