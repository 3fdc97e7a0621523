import { createCipheriv, createDecipheriv, randomBytes, scrypt } from 'node:crypto'
import { UserError } from '../../support/errors.js'

// An encrypted plan is: MAGIC, a version byte, the salt, the nonce, the key check, the AES-256-GCM
// ciphertext and its tag. Everything before the ciphertext is authenticated with it.

const MAGIC = Buffer.from('tf-recover plan\n')
const VERSION = 1
const [SALT, NONCE, CHECK, TAG] = [16, 12, 16, 16]
const HEADER = MAGIC.length + 1 + SALT + NONCE + CHECK
const SCRYPT = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 }

export function isEncrypted(content: Buffer): boolean {
  return content.subarray(0, MAGIC.length).equals(MAGIC)
}

export async function encryptPlan(plan: Buffer, passphrase: string): Promise<Buffer> {
  const [salt, nonce] = [randomBytes(SALT), randomBytes(NONCE)]
  const { key, check } = await deriveKey(passphrase, salt)
  const header = Buffer.concat([MAGIC, Buffer.of(VERSION), salt, nonce, check])
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(header)
  return Buffer.concat([header, cipher.update(plan), cipher.final(), cipher.getAuthTag()])
}

/** `name` is how errors refer to the file. */
export async function decryptPlan(
  content: Buffer,
  passphrase: string,
  name: string,
): Promise<Buffer> {
  const damaged = new UserError(`The plan file ${name} is damaged or was altered. Plan again.`)
  if (content.length < HEADER + TAG) throw damaged
  const version = content.readUInt8(MAGIC.length)
  if (version !== VERSION) {
    throw new UserError(
      `The plan file ${name} is in format ${version}, and this release reads format ${VERSION}. ` +
        'It is damaged, or it needs the tf-recover release that wrote it.',
    )
  }
  const saltAt = MAGIC.length + 1
  const { key, check } = await deriveKey(passphrase, content.subarray(saltAt, saltAt + SALT))
  if (!check.equals(content.subarray(HEADER - CHECK, HEADER))) {
    throw new UserError(
      `"plan-passphrase" is not the passphrase that ${name} was encrypted with, ` +
        "or the file's header is damaged.",
    )
  }
  const nonce = content.subarray(saltAt + SALT, saltAt + SALT + NONCE)
  const decipher = createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: TAG })
  decipher.setAAD(content.subarray(0, HEADER)).setAuthTag(content.subarray(-TAG))
  try {
    return Buffer.concat([decipher.update(content.subarray(HEADER, -TAG)), decipher.final()])
  } catch {
    throw damaged
  }
}

/** The check tells a wrong passphrase from a damaged file, and says nothing of the key. */
function deriveKey(passphrase: string, salt: Buffer): Promise<{ key: Buffer; check: Buffer }> {
  return new Promise((resolve, reject) => {
    scrypt(passphrase.normalize('NFKC'), salt, 32 + CHECK, SCRYPT, (error, bytes) => {
      if (error) reject(error)
      else resolve({ key: bytes.subarray(0, 32), check: bytes.subarray(32) })
    })
  })
}
