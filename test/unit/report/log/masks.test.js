import { masksFor } from '../../../../src/report/log/masks.js'

test.each(['hunter2-Zx9!', 'ghs_16C7e42F292c', 'correct horse battery staple', 'c2VjcmV0LXZhbHVl'])(
  'masks %s',
  (secret) => expect(masksFor(secret)).toEqual([secret]),
)

test.each([
  '',
  'true',
  '8080',
  'admin',
  'production',
  'recovered',
  'us-east-1',
  'us-east-1a',
  'STANDARD',
  '10.0.0.1',
  '--------',
])('does not mask %j, which would blank out ordinary text', (secret) =>
  expect(masksFor(secret)).toEqual([]),
)

test('masks only the telling lines of a value with several', () => {
  const key = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC'
  const value = `{\r\n  "a": 1,\n-----BEGIN PRIVATE KEY-----\n${key}\n-----END PRIVATE KEY-----\n}`
  expect(masksFor(value)).toEqual([key])
})
