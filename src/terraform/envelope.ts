// An encrypted file is: its magic line, a version byte, the salt, the nonce, the key check,
// the AES-256-GCM ciphertext and its tag. Everything before the ciphertext is authenticated with it.
import { createCipheriv, createDecipheriv, randomBytes, scrypt } from 'node:crypto'

import pMemoize from 'p-memoize'
import { UserError } from '../support/errors.js'

const KINDS = ['plan', 'state', 'journal', 'binding'] as const
type Kind = (typeof KINDS)[number]

/** Each kind's newest format. State format 2 names its stack, which old releases do not check. */
const VERSIONS = { plan: 1, state: 2, journal: 1, binding: 1 }
const [SALT, NONCE, CHECK, TAG] = [16, 12, 16, 16]
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 }

const magicOf = (kind: Kind) => Buffer.from(`tf-recover ${kind}\n`)

/** The kind of an encrypted file. Undefined if tf-recover did not encrypt it. */
export function sealedAs(content: Buffer): Kind | undefined {
  return KINDS.find((kind) => content.subarray(0, magicOf(kind).length).equals(magicOf(kind)))
}

/** Which input has the passphrase of such a file. */
export const passphraseOf = (kind: Kind) =>
  kind === 'plan' || kind === 'binding' ? 'plan' : 'state'

export const newSalt = () => randomBytes(SALT)

/** Files that share a salt share a key, which is derived only once. */
export function saltOf(kind: Kind, content: Buffer): Buffer {
  return content.subarray(magicOf(kind).length + 1).subarray(0, SALT)
}

export async function encrypt(
  kind: Kind,
  plain: Buffer,
  passphrase: string,
  salt: Buffer = newSalt(),
): Promise<Buffer> {
  const nonce = randomBytes(NONCE)
  const { key, check } = await deriveKey(passphrase, salt)
  const header = Buffer.concat([magicOf(kind), Buffer.of(VERSIONS[kind]), salt, nonce, check])
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(header)
  return Buffer.concat([header, cipher.update(plain), cipher.final(), cipher.getAuthTag()])
}

/** `name` is how errors refer to the file. */
export async function decrypt(
  kind: Kind,
  content: Buffer,
  passphrase: string,
  name: string,
): Promise<Buffer> {
  const instead = kind === 'plan' ? 'Plan again.' : 'Download it again.'
  const damaged = new UserError(`The ${kind} file ${name} is damaged or was altered. ${instead}`)
  const saltAt = magicOf(kind).length + 1
  const header = saltAt + SALT + NONCE + CHECK
  if (content.length < header + TAG) throw damaged
  const version = content.readUInt8(saltAt - 1)
  if (version < 1 || version > VERSIONS[kind]) {
    throw new UserError(
      `The ${kind} file ${name} is in format ${version}, and this release reads up to format ${VERSIONS[kind]}. ` +
        'It is damaged, or it needs the tf-recover release that wrote it.',
    )
  }
  const { key, check } = await deriveKey(passphrase, saltOf(kind, content))
  if (!check.equals(content.subarray(header - CHECK, header))) {
    throw new UserError(
      `"${passphraseOf(kind)}-passphrase" is not the passphrase that ${name} was encrypted with, ` +
        "or the file's header is damaged.",
    )
  }
  const nonce = content.subarray(saltAt + SALT, saltAt + SALT + NONCE)
  const decipher = createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: TAG })
  decipher.setAAD(content.subarray(0, header)).setAuthTag(content.subarray(-TAG))
  try {
    return Buffer.concat([decipher.update(content.subarray(header, -TAG)), decipher.final()])
  } catch {
    throw damaged
  }
}

/** Starts to derive a key that will soon be needed. */
export function prepareKey(passphrase: string, salt: Buffer): void {
  deriveKey(passphrase, salt).catch(() => undefined)
}

const deriveKey = pMemoize(deriveAnew, {
  cacheKey: ([passphrase, salt]) => `${salt.toString('hex')} ${passphrase}`,
})

/** `check` distinguishes a wrong passphrase from a damaged file, and reveals nothing of the key. */
function deriveAnew(passphrase: string, salt: Buffer): Promise<{ key: Buffer; check: Buffer }> {
  return new Promise((resolve, reject) => {
    scrypt(passphrase.normalize('NFKC'), salt, 32 + CHECK, SCRYPT, (error, bytes) => {
      if (error) reject(error)
      else resolve({ key: bytes.subarray(0, 32), check: bytes.subarray(32) })
    })
  })
}
