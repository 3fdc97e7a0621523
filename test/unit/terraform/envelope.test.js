import { decrypt, encrypt, sealedAs } from '../../../src/terraform/envelope.js'

const PASSPHRASE = 'café au lait'
const PLAN = Buffer.from('a reviewed plan')

// Plans in this format are in users' artifacts. Never regenerate it: add one for a new format.
const FORMAT_1 = Buffer.from(
  'dGYtcmVjb3ZlciBwbGFuCgEK6Wy0XREsygeKJaBho//s9TmxkZiGB49HKGN6G5QElgzJLbBpWSrEorSNw8Yyge2YP+A7DKpDOWmXkyRKPcLlYGxkGiJ5mcY1hsg=',
  'base64',
)

function flipped(offset) {
  const copy = Buffer.from(FORMAT_1)
  copy[(offset + copy.length) % copy.length] ^= 2
  return copy
}

test('a file of format 1 opens, however its passphrase is composed', async () => {
  expect(await decrypt('plan', FORMAT_1, PASSPHRASE.normalize('NFD'), 'p')).toEqual(PLAN)
})

test('a plan round-trips, with a salt of its own and nothing in clear', async () => {
  const sealed = await encrypt('plan', PLAN, PASSPHRASE)
  expect([
    sealedAs(sealed) === 'plan',
    sealedAs(PLAN) !== undefined,
    sealed.includes(PLAN),
  ]).toEqual([true, false, false])
  expect(sealed.subarray(17, 33)).not.toEqual(FORMAT_1.subarray(17, 33))
  expect(await decrypt('plan', sealed, PASSPHRASE, 'p')).toEqual(PLAN)
})

test.each([
  ['a wrong passphrase', FORMAT_1, 'tea', 'is not the passphrase'],
  ['a later format', flipped(16), PASSPHRASE, 'is in format 3'],
  ['an altered nonce', flipped(35), PASSPHRASE, 'damaged or was altered'],
  ['altered content', flipped(-20), PASSPHRASE, 'damaged or was altered'],
  ['a file cut short', FORMAT_1.subarray(0, 40), PASSPHRASE, 'damaged or was altered'],
])('%s is a clear error', async (_, content, passphrase, message) => {
  await expect(decrypt('plan', content, passphrase, 'p')).rejects.toThrow(message)
})

test('a state round-trips, and a plan does not pass for one', async () => {
  const sealed = await encrypt('state', PLAN, PASSPHRASE)
  const relabelled = Buffer.concat([Buffer.from('tf-recover state'), FORMAT_1.subarray(15)])

  expect([sealed, FORMAT_1, relabelled].map(sealedAs)).toEqual(['state', 'plan', 'state'])
  expect(await decrypt('state', sealed, PASSPHRASE, 's')).toEqual(PLAN)
  await expect(decrypt('state', sealed, 'tea', 's')).rejects.toThrow('"state-passphrase" is not')
  await expect(decrypt('state', relabelled, PASSPHRASE, 's')).rejects.toThrow('was altered')
})
