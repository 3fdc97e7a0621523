import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { stackOf } from '../../../../src/terraform/state/place.js'

const folder = mkdtempSync(path.join(tmpdir(), 'place-'))
afterAll(() => rmSync(folder, { recursive: true }))

const backendOf = (type, env) =>
  stackOf({ type, config: { name: 'a' }, workspace: 'default' }, env, '.', folder).backend

test.each([
  ['pg', 'PGHOST', false],
  ['pg', 'PGDATABASE', false],
  ['consul', 'CONSUL_HTTP_ADDR', false],
  ['s3', 'AWS_ENDPOINT_URL_S3', false],
  ['pg', 'PGPASSWORD', true],
])('whether a %s backend with another %s is the same', (type, name, isSame) => {
  expect(backendOf(type, { [name]: 'a' }) === backendOf(type, { [name]: 'b' })).toBe(isSame)
})

test("a kubeconfig counts by its context's server, and not by its path", () => {
  const withServer = (file, server) => {
    const contexts = [{ name: 'x', context: { cluster: 'c' } }]
    const clusters = [{ name: 'c', cluster: { server } }]
    const text = JSON.stringify({ 'current-context': 'x', contexts, clusters })
    writeFileSync(path.join(folder, file), text)
    return backendOf('kubernetes', { KUBE_CONFIG_PATH: file })
  }
  const first = withServer('one', 'https://127.0.0.1:1')
  expect(withServer('two', 'https://127.0.0.1:1')).toBe(first)
  expect(withServer('one', 'https://127.0.0.1:2')).not.toBe(first)
})
