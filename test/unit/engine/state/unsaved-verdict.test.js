import { judgeUnsaved } from '../../../../src/engine/backend/unsaved-verdict.js'
import { stackOf } from '../../../../src/terraform/state/place.js'
import { asSuccessor, baseOf, withOrigin } from '../../../../src/terraform/state/origin.js'
import { parseState } from '../../../../src/terraform/state/state.js'

const HERE = { type: 's3', config: { key: 'prod', token: 'a' }, workspace: 'default' }

/** Each object is spelt `id:value`. */
function text(serial, objects, lineage = 'one', type = 'terraform_data') {
  const resources = Object.entries(objects).map(([name, spelt]) => {
    const [id, value] = spelt.split(':')
    return { mode: 'managed', type, name, instances: [{ attributes: { id, value } }] }
  })
  return JSON.stringify({ lineage, serial, resources })
}

const BEFORE = { kept: 'k:1', updated: 'u:1', replaced: 'r:1', doomed: 'd:1' }
const AFTER = { kept: 'k:1', updated: 'u:2', replaced: 'r2:1', made: 'm:1' }
const without = (objects, name) =>
  Object.fromEntries(Object.entries(objects).filter(([key]) => key !== name))

function marked(location = HERE) {
  const base = baseOf(parseState(text(5, BEFORE)), ['terraform_data.replaced'])
  return withOrigin(text(9, AFTER), { version: 1, stack: stackOf(location, {}, '.'), base })
}

async function verdictOn(file, backend) {
  const state = { changed: () => undefined, read: async () => parseState(backend) }
  const run = {
    stack: { state, sources: { stateLocation: () => HERE } },
    settings: { root: '/work', directory: '/work' },
    runtime: { env: {} },
  }
  return (await judgeUnsaved(run, parseState(file))).kind
}

test.each([
  ['what the apply began with', text(5, BEFORE), 'push'],
  ['a save on its way', text(6, { ...BEFORE, updated: 'u:2', made: 'm:1' }), 'push'],
  ['a save in the middle of a replacement', text(6, without(BEFORE, 'replaced')), 'push'],
  ['its last save, whose reply was lost', text(9, AFTER), 'push'],
  ['nothing at all', '', 'push'],
  ["another run's new object", text(6, { ...BEFORE, theirs: 't:1' }), 'overtaken'],
  ["another run's duplicate", text(6, { ...BEFORE, made: 'm2:1' }), 'overtaken'],
  ["another run's update", text(6, { ...BEFORE, kept: 'k:2' }), 'overtaken'],
  ["another run's delete", text(6, without(BEFORE, 'updated')), 'overtaken'],
  ["another run's destroy", text(6, {}), 'overtaken'],
  ['a later revert', text(12, BEFORE), 'overtaken'],
  ['another lineage', text(5, BEFORE, 'two'), 'overtaken'],
])('unsaved state, where the backend has %s', async (_, backend, kind) => {
  expect(await verdictOn(marked(), backend)).toBe(kind)
})

test.each([
  ['another key', { config: { key: 'dev' } }, '', 'foreign'],
  ['another workspace', { workspace: 'dev' }, '', 'foreign'],
  ['a workspace that was copied from this', { workspace: 'dev' }, text(5, BEFORE), 'foreign'],
  ['other credentials', { config: { key: 'prod', token: 'b' } }, '', 'push'],
  ['other settings, and this lineage', { config: { key: 'dev' } }, text(5, BEFORE), 'push'],
])('a file that names %s', async (_, location, backend, kind) => {
  expect(await verdictOn(marked({ ...HERE, ...location }), backend)).toBe(kind)
})

test.each([
  ['is empty', '', 'unproven'],
  ['has another lineage', text(5, { kept: 'k:1' }, 'two'), 'foreign'],
  ['has a part of it', text(5, { kept: 'k:1' }), 'push'],
  ['has an object that it lacks', text(5, { theirs: 't:1' }), 'unproven'],
  ['has other values', text(5, { kept: 'k:2' }), 'unproven'],
])('a file that names no stack, where the backend %s', async (_, backend, kind) => {
  expect(await verdictOn(text(9, AFTER), backend)).toBe(kind)
})

test('stacks with the same settings are told apart by their variables, or their directories', () => {
  const [http, local] = ['http', 'local'].map((type) => ({ type, config: {}, workspace: 'a' }))
  const at = (TF_HTTP_ADDRESS, directory) => stackOf(http, { TF_HTTP_ADDRESS }, directory)
  expect(at('http://a', 'x')).not.toEqual(at('http://b', 'x'))
  expect(at('http://a', 'x')).toEqual(at('http://a', 'y'))
  expect(stackOf(local, {}, 'x')).not.toEqual(stackOf(local, {}, 'y'))
})

test('it is pushed as the very next serial, so that any write since the verdict refuses it', () => {
  const pushed = parseState(asSuccessor(marked(), parseState(text(6, BEFORE))))
  expect(pushed).toMatchObject({ lineage: 'one', serial: 7, note: undefined })
  expect(parseState(asSuccessor(text(0, AFTER, ''), parseState(''))).lineage).toMatch(/\w/)
})
