import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { StateStore } from '../../../../src/terraform/backend/store.js'
import { parseState } from '../../../../src/terraform/state/state.js'

const block = (name, status) => ({
  mode: 'managed',
  type: 't',
  name,
  instances: [{ status, attributes: { id: name } }],
})
const untaint = (name) => ({ kind: 'untaint', address: `t.${name}` })

/** `fail` hears of each command that writes, after it has written. */
function backendWith(resources, fail = () => undefined) {
  const backend = {
    text: JSON.stringify({ version: 4, lineage: 'l', serial: 1, resources }),
    writes: [],
  }
  backend.edit = (change) => {
    const json = JSON.parse(backend.text)
    change(json.resources)
    backend.text = JSON.stringify({ ...json, serial: json.serial + 1 })
  }
  const capture = async (args, { input }) => {
    const name = input ? 'push' : args.at(-1)
    backend.writes.push(name)
    if (input) backend.text = input
    else if (name !== 'bad') backend.edit((all) => all.push(block(name)))
    fail(name, backend.writes.length)
  }
  const store = new StateStore(
    { read: async () => backend.text, capture, directory: import.meta.dirname, env: {} },
    { locking: [] },
    () => [],
    () => false,
  )
  const content = () =>
    parseState(backend.text).instances.map(
      ({ address, tainted }) => `${address}${tainted ? ' tainted' : ''}`,
    )
  return { backend, store, content }
}

test('a push that has landed, and whose reply was lost, is not made again', async () => {
  const { backend, store, content } = backendWith([block('a', 'tainted')], () => {
    throw new Error('HTTP error: 502')
  })
  const changes = [untaint('a')]
  await expect(store.writeEntries(changes)).rejects.toThrow('502')
  expect(await store.writeEntries(changes)).toEqual(new Map())
  expect([backend.writes, content()]).toEqual([['push'], ['t.a']])
})

test('what another run has changed is left alone, and the rest is written', async () => {
  const { backend, store, content } = backendWith([block('a', 'tainted'), block('b', 'tainted')])
  await store.read()
  backend.edit(([a]) => (a.instances[0].attributes.id = 'theirs'))
  const leftOut = await store.writeEntries([untaint('a'), untaint('b')])
  expect([[...leftOut.keys()], content()]).toEqual([['t.a'], ['t.a tainted', 't.b']])
})

test('an import by command that fails keeps no other from being made and edited', async () => {
  const { backend, store, content } = backendWith([], (name) => {
    if (name === 'bad') throw new Error('No such object')
  })
  const changes = ['a', 'bad', 'c'].flatMap((id) => [
    { kind: 'import', address: `t.${id}`, id },
    { kind: 'taint', address: `t.${id}` },
  ])
  expect([...(await store.writeEntries(changes)).keys()]).toEqual(['t.bad'])
  expect([backend.writes, content()]).toEqual([
    ['a', 'bad', 'c', 'push'],
    ['t.a tainted', 't.c tainted'],
  ])
})

test('an import by command that has landed, and whose reply was lost, is edited too', async () => {
  const { store, content } = backendWith([], (name) => {
    if (name === 'a') throw new Error('HTTP error: 502')
  })
  const changes = [
    { kind: 'import', address: 't.a', id: 'a' },
    { kind: 'taint', address: 't.a' },
  ]
  expect([await store.writeEntries(changes), content()]).toEqual([new Map(), ['t.a tainted']])
})

test.each([
  ['file', 'resource "t" "backend" {}'],
  ['pulled', 'terraform {\n backend "s3" {}\n}'],
  ['pulled', 'terraform {\n cloud {}\n}'],
  ['pulled', '{ "terraform": { "backend": { "s3": {} } } }'],
])('with no backend initialised, it reads the %s state for %j', async (lineage, source) => {
  const stateOf = (lineage) => JSON.stringify({ version: 4, lineage, serial: 1 })
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'store-'))
  fs.writeFileSync(path.join(directory, 'terraform.tfstate'), stateOf('file'))
  const cli = { read: async () => stateOf('pulled'), directory, env: {} }
  const store = new StateStore(
    cli,
    {},
    () => [],
    (word) => word.test(source),
  )

  const state = await store.read().finally(() => fs.rmSync(directory, { recursive: true }))

  expect(state.lineage).toBe(lineage)
})
