import { readFile } from 'node:fs/promises'
import { messageOf, UserError } from '../support/errors.js'
import { decrypt, passphraseOf, sealedAs } from '../terraform/envelope.js'

/** The plain content of an encrypted state, plan or journal. */
export async function decryptFile(file: string, env: NodeJS.ProcessEnv): Promise<Buffer> {
  const content = await readFile(file).catch((error: unknown) => {
    throw new UserError(`${file} cannot be read: ${messageOf(error)}.`)
  })
  const kind = sealedAs(content)
  if (!kind) throw new UserError(`${file} is not a file that tf-recover has encrypted.`)
  const own = passphraseOf(kind) === 'state' ? env.TF_RECOVER_STATE_PASSPHRASE : undefined
  const passphrase = (own || env.TF_RECOVER_PLAN_PASSPHRASE)?.trim()
  if (!passphrase)
    throw new UserError(`Set TF_RECOVER_${passphraseOf(kind).toUpperCase()}_PASSPHRASE.`)
  return decrypt(kind, content, passphrase, file)
}
