import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { credentialsIn, wrapAuthCommand } from '../../../src/terragrunt/auth.js'

const GUID = '0b1f6471-1bf0-4dda-aec3-cb9272f09590'

test.each([
  ['API_TOKEN', 'plain-words', true],
  ['DATABASE_URL', 'postgres://app:x9Kq2mZp@db/main', true],
  ['TF_VAR_id', 'x9Kq2mZp4w', true],
  ['VAULT_SECRET_ID', GUID, true],
  ['HEROKU', GUID, true],
  ['ARM_SUBSCRIPTION_ID', GUID, false],
  ['AWS_ROLE_ARN', 'arn:aws:iam::123456789012:role/DeployRole', false],
  ['AWS_REGION', 'eu-north-1', false],
  ['TF_VAR_stage', 'production', false],
])('whether %s=%s is hidden: %s', (name, value, isHidden) => {
  expect(credentialsIn(JSON.stringify({ envs: { [name]: value } }))).toEqual(
    isHidden ? [value] : [],
  )
})

test('output that is not JSON is hidden whole', () => {
  expect(credentialsIn('token: abc\n')).toEqual(['token: abc'])
})

test("the wrapper keeps the command's output and exit code, and gives each credential once", () => {
  const folder = mkdtempSync(join(tmpdir(), "it's "))
  const output = '{"awsRole":{"webIdentityToken":"e30.e30.x9Kq"}}'
  const env = { TG_AUTH_PROVIDER_CMD: `sh -c 'printf %s "$OUT"; exit 7'` }
  const { args, newCredentials } = wrapAuthCommand([], env, folder)

  const command = args[0].replace('--auth-provider-cmd=', '')
  const { status, stdout } = spawnSync('sh', ['-c', command], {
    env: { ...process.env, OUT: output },
  })

  expect([status, String(stdout)]).toEqual([7, output])
  expect([newCredentials(), newCredentials()]).toEqual([['e30.e30.x9Kq'], []])
  rmSync(folder, { recursive: true })
})
