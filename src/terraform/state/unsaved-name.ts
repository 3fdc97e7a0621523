// An unsaved state's file name suggests its stack. Only the `Origin` inside the file proves it.
import { shortDigest } from '../../support/digest.js'

const [ENCRYPTED, PLAIN] = ['state.encrypted', 'errored.tfstate']
/** File systems allow 255 bytes. */
const LONGEST = 200

/**
 * Such as `live+app.state.encrypted`. `directory` is relative to the workspace, and undefined for
 * the run's own stack. It is escaped, since artifacts reject some punctuation and skip dotfiles.
 */
export function unsavedName(directory: string | undefined, isEncrypted: boolean): string {
  const ending = isEncrypted ? ENCRYPTED : PLAIN
  if (directory === undefined) return ending
  const escape = (text: string) => Buffer.from(text).toString('hex').replace(/../g, '%$&')
  const stem = directory.replace(/^\.|[^\w./-]/gu, escape).replaceAll('/', '+')
  if (stem.length <= LONGEST) return `${stem}.${ending}`
  return `${shortDigest(directory)}+${stem.slice(-LONGEST)}.${ending}`
}

export function isNamedFor(name: string, directory: string | undefined): boolean {
  return [true, false].some((isEncrypted) => name === unsavedName(directory, isEncrypted))
}
