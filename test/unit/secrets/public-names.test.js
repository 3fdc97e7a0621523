import { publicNames } from '../../../src/secrets/public-names.js'
import { Secrets } from '../../../src/secrets/secrets.js'

const ADDRESS = 'kubernetes_secret_v1.it'
const BLOCK = '  id = "apps/db-login"\n  "user" = "db-login"'

function redact({ mask = {}, others = [], credentials = [], language = 'hcl', code = BLOCK }) {
  const change = {
    address: ADDRESS,
    type: 'kubernetes_secret_v1',
    after: { metadata: [{ name: 'db-login', namespace: 'apps' }] },
    afterSensitive: { metadata: [mask] },
  }
  const secrets = new Secrets({ mask: () => undefined })
  secrets.add(['db-login', 'login', 'db-login-and-more'])
  secrets.addCredentials(credentials)
  secrets.spareInAdvice(publicNames({ changes: [change, ...others] }))
  return secrets.redactSnippet({ language, code }, ADDRESS)
}

test('a public name stays where it names the object, and not where it is data', () => {
  expect(redact({})).toBe('  id = "apps/db-login"\n  "user" = "***"')
})

test('it stays in a command, but not as a part of a longer secret', () => {
  expect(redact({ language: 'sh', code: 'get db-login db-login-and-more' })).toBe(
    'get db-login ***',
  )
})

const copy = {
  type: 'terraform_data',
  after: { input: 'db-login' },
  afterSensitive: { input: true },
}

test.each([
  ['is marked', { mask: { name: true } }],
  ['may read as a marked namespace does', { mask: { namespace: true } }],
  ['is a credential', { credentials: ['db-login'] }],
  ['holds a short sensitive variable', { credentials: ['login'] }],
  ["may come from a provider's copy of a sensitive value", { others: [copy] }],
])('a name is hidden if it %s', (_, setting) => {
  expect(redact(setting)).toContain('id = "apps/***"')
})
