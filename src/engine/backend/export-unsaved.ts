// State that is not in its backend must outlive the runner: as a file to upload, and to bring back.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { command } from '../../policy/advice.js'
import type { Run } from '../../runtime/runtime.js'
import type { Advice } from '../../support/advice.js'
import { decodeText } from '../../support/encoding.js'
import { codeOf, messageOf, UserError } from '../../support/errors.js'
import { listSome, shellWord } from '../../support/text.js'
import { decrypt, encrypt, sealedAs } from '../../terraform/envelope.js'
import type { Verdict } from './unsaved-verdict.js'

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

export function saveByHand(run: Run, file: string, lockId?: string): Advice {
  const { ledger, settings } = run
  const unlock = lockId
    ? ` and, once you are sure that its holder is dead, "unlock: ${lockId}"`
    : ''
  if (settings.restoreState !== undefined && !isUnsaved(ledger)) {
    return { text: `Keep ${settings.restoreState}, and run again with it${unlock}.` }
  }
  return command(
    `${whereItIs(run, file)} Apply nothing until it is pushed, and give it to the next run as ` +
      `"restore-state"${unlock}. Or, if you are sure that no other run has written state since, ` +
      'push it from here:',
    [
      ...(lockId ? [`terraform force-unlock ${shellWord(lockId)}`] : []),
      `terraform state push ${shellWord(file)}`,
    ].join('\n'),
  )
}

function whereItIs({ ledger }: Run, file: string): string {
  const isSealed = ledger.all('state-unsaved').at(-1)?.offered !== file
  const kept = isSealed
    ? 'The "unsaved-state" output has the path of an encrypted copy.'
    : 'It holds secrets in clear, and its path is the "unsaved-state" output.'
  return `The only copy of the new state is ${file}. ${kept} Keep it before this machine goes away.`
}

/** The way on for a file that is not to be pushed. */
export function adviceOn(
  run: Run,
  verdict: Exclude<Verdict, { kind: 'push' }>,
  file: string,
): Advice {
  const { restoreState, statePassphrase } = run.settings
  const given = isUnsaved(run.ledger) ? undefined : restoreState
  const name = given ?? file
  const isSealed = given !== undefined && statePassphrase !== undefined
  const shown = isSealed ? ' "tf-recover decrypt" shows what it holds.' : ''
  const end = 'Then delete the file, and any artifact that holds it.'
  switch (verdict.kind) {
    case 'foreign':
      return {
        text:
          `Give ${name} to a run of the stack that left it, as "restore-state". If that is this ` +
          `stack, check "working-directory", "backend-config" and "workspace".${shown}`,
      }
    case 'unproven':
      return command(
        `Compare ${name} with "terraform state pull".${shown} If it is this stack's, and no ` +
          'other run has written state since, push it with this command. If one has, import the ' +
          `objects that the backend lacks. ${end}`,
        isSealed
          ? `tf-recover decrypt ${shellWord(name)} | terraform state push -`
          : `terraform state push ${shellWord(path.resolve(run.settings.root, name))}`,
      )
    case 'overtaken': {
      const mend = verdict.lacks[0]
        ? `Before the next apply, import those of these that still exist, by the IDs in the file: ${listSome(verdict.lacks, 20)}.`
        : 'The backend has all of its objects, and a new plan shows what is left to do.'
      const kept = given ? `Keep ${name}.${shown}` : whereItIs(run, file)
      return { text: `${kept} Do not push it: that would undo the later work. ${mend} ${end}` }
    }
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
  writeFileSync(file, decodeText(plain), { mode: 0o600 })
  return file
}
