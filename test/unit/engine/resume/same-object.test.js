import { provesSameObject } from '../../../../src/engine/contract/same-object.js'

const DIGEST = 'a1'.repeat(20)
const metadata = (uid) => ({ id: 'ns/a', metadata: [{ namespace: 'ns', name: 'a', uid }] })

test.each([
  ['a generated ID that is kept', { id: 'i-0a1' }, {}, true],
  ['another ID', { id: 'i-0a1' }, { id: 'i-0b2' }, false],
  ['an ID that is the name', { id: 'web1', name: 'web1' }, {}, undefined],
  ['an ID that is built from the name', { id: 'projects/12/web', name: 'web' }, {}, undefined],
  ['an ID that is a hash', { id: DIGEST }, {}, undefined],
  ['an ID that is a word', { id: 'default' }, {}, undefined],
  ['the same name and time of birth', { id: 'web', created_at: 'noon' }, {}, true],
  ['the same name, born later', { id: 'web', created_at: 'noon' }, { created_at: 'one' }, false],
  ['a time that is no birth', { id: 'web', updated_at: 'noon' }, { updated_at: 'one' }, undefined],
  ['a mark that is missing now', { id: 'web', uid: 'u1' }, { uid: null }, undefined],
  ['the same Kubernetes uid', metadata('u1'), {}, true],
  ['another Kubernetes uid', metadata('u1'), metadata('u2'), false],
])('%s', (_, before, since, expected) => {
  const type = before.metadata ? 'kubernetes_secret' : 'thing'
  const agreed = { type, action: 'delete', before, after: null }
  expect(provesSameObject(agreed, { ...before, ...since })).toBe(expected)
})

test.each([
  ['a mark if the replacement does not know it', { uuid: true }, true],
  ['an argument if it does', {}, undefined],
])('a uuid is %s', (_, unknown, expected) => {
  const before = { id: 'web', uuid: 'u1' }
  expect(provesSameObject({ type: 'thing', action: 'replace', before, unknown }, before)).toBe(
    expected,
  )
})
