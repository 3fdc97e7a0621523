// What to do about a state lock, or about state that is not in its backend.
import { listSome, shellWord } from '../support/text.js'
import { input, term } from './inputs.js'
import { terraformAt, withInputs, withSnippet, type Place } from './place.js'

/** A file of state that its backend lacks. */
export interface UnsavedFile {
  /** As the user knows it. */
  name: string
  /** It came by `restore-state`. Otherwise it is the only copy, and is on this machine. */
  isGiven: boolean
  /** It is encrypted or, unless it was given, its copy for upload is. */
  isEncrypted: boolean
  /** For one of several stacks: the path of its copy for upload. */
  copy?: string
}

export const CHECK_BACKEND = `Check that this ${term('step')} has the ${input('backend-config')} and ${input('workspace')} of the ${term('step')} that made the plan.`

const WAIT =
  'Wait for the run that holds the lock to end, then run again. Only if you are sure that the holder is dead,'
const IN_HCP = 'unlock the workspace in HCP Terraform, which shows who has locked it'
/** By the backend's type. */
const RELEASE = new Map([
  ['pg', "end its database session, which PostgreSQL's pg_locks lists with an advisory lock"],
  ['remote', IN_HCP],
  ['cloud', IN_HCP],
])
const IF_DEAD = `Give a lock's ID to ${input('unlock')} only if you are sure that its holder is dead.`
const THEN_DELETE = 'Then delete the file, and any artifact that holds it.'

export function stateAdvice(at: Place) {
  const terraform = terraformAt(at)
  const forceUnlock = (id: string) => `${terraform} force-unlock ${shellWord(id)}`
  const pushByHand = (file: string, lockId?: string) => [
    ...(lockId ? [forceUnlock(lockId)] : []),
    `${terraform} state push ${shellWord(file)}`,
  ]
  const inUnit = at.stack?.isUnit && at.stack.name !== '.'
  const asInput = `as ${input('restore-state')}${inUnit ? ` with ${input('working-directory', at.directory)}` : ''}`

  return {
    unlock: (id: string) =>
      withInputs(`${WAIT} run again with this ${term('input')}, or use \`${forceUnlock(id)}\`:`, {
        unlock: id,
      }),
    'unlock-units': (id: string) =>
      withInputs(`${WAIT} run again with this ${term('input')}:`, { unlock: [id] }),
    'unlock-by-hand': (id: string) => withSnippet(`${WAIT} release it:`, 'sh', forceUnlock(id)),
    'wait-for-holder': (backend: string) =>
      `${WAIT} ${RELEASE.get(backend) ?? 'release the lock in the backend itself'}. This lock has no ID, so ${input('unlock')} cannot release it.`,
    'find-lock': () =>
      `Once the backend answers, run again. If the state is still locked, that run shows the ID to give to ${input('unlock')}.`,

    'check-backend-writes': () =>
      'Find out why the backend did not take the state, and whether it has room and allows writes.',
    'check-backend-inputs': (unsavedFile?: string) =>
      `${CHECK_BACKEND} ${unsavedFile ? `Keep ${unsavedFile}, the only copy of the new state, and push it there. ` : ''}Then plan again.`,
    'restore-state': (file: UnsavedFile, lockId?: string) => {
      const unlock = lockId
        ? ` and, once you are sure that its holder is dead, ${input('unlock', lockId)}`
        : ''
      if (file.isGiven) return `Keep ${file.name}, and run again with it${unlock}.`
      return withSnippet(
        `${keepIt(file)} Apply nothing until it is pushed, and give it to the next run ${asInput}` +
          `${unlock}. Or, if you are sure that no other run has written state since, push it from here:`,
        'sh',
        ...pushByHand(file.name, lockId),
      )
    },
    // These three say the same for every stack, so that the report joins their snippets.
    'restore-units': (path: string, { isGiven, isEncrypted }: UnsavedFile, lockId?: string) =>
      withInputs(
        (isGiven
          ? `Keep ${path}, and run again with these ${term('input')}s.`
          : `${keepCopies(isEncrypted)} Then run again with these ${term('input')}s. On another machine, give the folder that you have downloaded the files to.`) +
          ` ${IF_DEAD}`,
        { 'restore-state': path, ...(lockId && { unlock: [lockId] }) },
      ),
    'restore-stack': (copy: string, isEncrypted: boolean, lockId?: string) =>
      withSnippet(
        `${keepCopies(isEncrypted)} Before the script runs again, push each to its backend with this command, or with a step that has the same inputs. ` +
          `Add the stack's backend settings and variables${isEncrypted ? ', and set TF_RECOVER_STATE_PASSPHRASE' : ''}. ` +
          `On another machine, give the path of the download. ${IF_DEAD}`,
        'sh',
        [
          ...['tf-recover', 'plan', '--tool', at.stack?.isUnit ? 'terragrunt' : at.engine],
          ...['--working-directory', at.directory],
          ...(at.workspace === 'default' ? [] : ['--workspace', at.workspace]),
          ...['--restore-state', copy, ...(lockId ? ['--unlock', lockId] : [])],
        ]
          .map(shellWord)
          .join(' '),
      ),
    'push-by-hand': (file: string, lockId?: string) =>
      withSnippet(
        'If you are sure that no other run has written state since, push it from this machine:',
        'sh',
        ...pushByHand(file, lockId),
      ),
    'restore-to-its-stack': (file: UnsavedFile) =>
      `Give ${file.name} to a run of the stack that left it, ${asInput}. If that is this stack, ` +
      `check ${input('working-directory')}, ${input('backend-config')} and ${input('workspace')}.${howToRead(file)}`,
    'compare-then-push': (file: UnsavedFile, path: string) =>
      withSnippet(
        `Compare the file ${file.name} with the output of \`${terraform} state pull\`.${howToRead(file)} If it is this ` +
          "stack's, and no other run has written state since, push it with this command. If one " +
          `has, import the objects that the backend lacks. ${THEN_DELETE}`,
        'sh',
        howToRead(file)
          ? `tf-recover decrypt ${shellWord(file.name)} | ${terraform} state push -`
          : `${terraform} state push ${shellWord(path)}`,
      ),
    'import-from-unsaved': (file: UnsavedFile, lacking: string[]) =>
      `${keepIt(file)} Do not push it: that would undo what has been applied since. ` +
      (lacking[0]
        ? `Before the next apply, import those of these that still exist, by the IDs in the file: ${listSome(lacking, 20)}.`
        : 'The backend has all of its objects, and a new plan shows what is left to do.') +
      ` ${THEN_DELETE}`,
    'copy-encrypted-state': (file: string) =>
      `The only copy of the new state is ${file}. Keep it before this machine goes away, and apply ` +
      'nothing until it is in the backend. If nothing else has written there since, put the file, ' +
      "as it is, in place of the backend's copy.",
  }
}

function howToRead({ isGiven, isEncrypted }: UnsavedFile): string {
  return isGiven && isEncrypted ? ' `tf-recover decrypt` shows what it holds.' : ''
}

function keepCopies(isEncrypted: boolean): string {
  return (
    `The ${term('unsaved-state')} lists a file for each stack, which ${isEncrypted ? 'is encrypted' : 'holds unencrypted secrets'}. ` +
    'Keep them before this machine goes away, and apply nothing until they are pushed.'
  )
}

function keepIt(file: UnsavedFile): string {
  if (file.isGiven) return `Keep ${file.name}.${howToRead(file)}`
  if (file.copy) {
    const nature = file.isEncrypted
      ? '`tf-recover decrypt` shows what it holds'
      : 'It holds unencrypted secrets'
    return `The new state is in ${file.copy}, which the ${term('unsaved-state')} lists. ${nature}. Keep it before this machine goes away.`
  }
  const copy = file.isEncrypted
    ? `The ${term('unsaved-state')} has the path of an encrypted copy.`
    : `It holds unencrypted secrets, and its path is the ${term('unsaved-state')}.`
  return `The only copy of the new state is ${file.name}. ${copy} Keep it before this machine goes away.`
}
