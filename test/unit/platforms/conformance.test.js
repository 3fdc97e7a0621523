// What the engine relies on, in every platform. A new one needs only its entry in `WORLDS`.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { build, stop } from 'esbuild'
import { createInspectors } from '../../../src/platforms/inspectors.js'
import { Platforms } from '../../../src/platforms/platforms.js'
import { Records } from '../../../src/platforms/records/records.js'
import { keyOfName } from '../../../src/platforms/target.js'
import { ALL_TRAITS, traitsOf } from '../../../src/platforms/traits.js'
import { systemClock } from '../../../src/support/clock.js'
import { WORLDS } from './support/worlds.js'

const FOLDER = join(import.meta.dirname, '../../../src/platforms')
const never = new AbortController().signal
const clock = { ...systemClock, sleep: (ms, signal) => systemClock.sleep(ms / 100, signal) }
const context = { env: {}, directory: '.', clock, records: new Records(), addSecret() {} }

async function setUp({ name: platform }) {
  const world = await WORLDS[platform](context)
  const byPlatform = { [platform]: world.inspector }
  const platforms = new Platforms(context, async () => ({ byPlatform }))
  const locate = (name) =>
    platforms.locate({
      ...{ address: `${world.type}.it`, type: world.type, values: world.valuesOf(name) },
      ...{ message: '', class: 'already-exists', lineage: 'one', recorded: 'absent' },
      stackId: () => 'a1',
      providerArguments: async () => ({}),
      providerReference: async () => platform,
    })
  const [there, missing] = [await locate('there'), await locate('missing')]
  const observe = (...targets) => platforms.observe(targets, never)
  return { ...world, platforms, locate, observe, there, missing }
}

test('each folder is a platform, with traits, an inspector and a world here', () => {
  const entries = readdirSync(FOLDER, { withFileTypes: true })
  const folders = entries
    .filter((one) => one.isDirectory() && one.name !== 'records')
    .map(({ name }) => name)

  expect(ALL_TRAITS.map(({ name }) => name).sort()).toEqual(folders)
  expect(Object.keys(createInspectors(context).byPlatform).sort()).toEqual(folders)
  expect(Object.keys(WORLDS).sort()).toEqual(folders)
})

test('traits load no client, and nothing that reads a file or the network', async () => {
  const { metafile } = await build({
    ...{ entryPoints: [join(FOLDER, 'traits.ts')], platform: 'node', packages: 'external' },
    ...{ bundle: true, write: false, metafile: true },
  })
  await stop()
  const loaded = Object.values(metafile.inputs).flatMap(({ imports }) =>
    imports.map(({ path }) => path),
  )

  expect(loaded).toContainEqual(expect.stringContaining('helm/traits'))
  expect(loaded.filter((one) => /^node:|client|inspector|undici/.test(one))).toEqual([])
})

describe.each(ALL_TRAITS)('$name', (traits) => {
  test('names an object as plain data, and asks nobody', async () => {
    const { type, there, missing, locate, requests } = await setUp(traits)

    expect(traitsOf(type)).toBe(traits)
    expect(there.name).toEqual({
      platform: traits.name,
      kind: expect.any(String),
      name: expect.any(String),
    })
    expect((await locate('there')).name).toEqual(there.name)
    expect(keyOfName(missing.name)).not.toBe(keyOfName(there.name))
    expect(there.importId).toContain('there')
    expect(requests()).toBe(0)
  })

  test('can do what it declares, and nothing else', async () => {
    const { type, there, observe, platforms } = await setUp(traits)
    const [seen] = await observe(there)
    const can = {
      observe: seen.kind === 'present',
      'await-ready': (await platforms.watch(there, 'ready', seen, never)).kind === 'done',
      predict: await platforms.mayConflict(there, never),
      merge: (await platforms.patch(there, 'merge', never)).kind === 'patched',
      force: (await platforms.patch(there, 'force', never)).kind === 'patched',
      finish: (await platforms.patch(there, 'mark-failed', never)).kind !== 'failed',
    }

    expect(Object.keys(can).filter((ability) => can[ability])).toEqual(there.abilities)
    expect(traits.abilities(type)).toEqual(expect.arrayContaining(there.abilities))
  })

  test('guesses nothing while the name is unknown', async () => {
    const { locate, observe, requests } = await setUp(traits)
    const target = await locate(undefined)

    expect(target).toMatchObject({ importId: undefined, needsValues: true, abilities: [] })
    expect(await observe(target)).toMatchObject([{ kind: 'unknown' }])
    expect(requests()).toBe(0)
  })

  test('answers unknown, and never takes an object for absent, when its API is out of reach', async () => {
    const { there, missing, observe, cutOff } = await setUp(traits)
    await cutOff()
    const unreadable = { kind: 'unknown', reason: expect.any(String) }

    expect(await observe(there, missing)).toMatchObject([unreadable, unreadable])
  })

  test('takes values of any shape without failing', () => {
    for (const values of [
      undefined,
      null,
      'text',
      [],
      { metadata: 1, manifest: [], object: null },
    ]) {
      expect(traits.secretsIn?.(values) ?? []).toEqual([])
      expect(traits.versionOf?.(values).uid).toBeUndefined()
    }
  })

  test('answers a batch in order, and does not take an older object for ours', async () => {
    const { there, missing, observe } = await setUp(traits)
    const origin = expect.stringMatching(/^(foreign|unknown)$/)

    expect(await observe(missing, there)).toMatchObject([
      { kind: 'absent' },
      { kind: 'present', object: { origin, facts: expect.arrayContaining([expect.any(String)]) } },
    ])
  })

  test('waits for a deletion until it is over, or until time is up', async () => {
    const { there, observe, platforms, beginDeletion, endDeletion } = await setUp(traits)
    beginDeletion()
    const [seen] = await observe(there)
    const watch = (signal) => platforms.watch(there, 'gone', seen, signal)

    expect(seen).toMatchObject({ kind: 'deleting', name: there.name, label: there.label })
    expect(await watch(AbortSignal.timeout(100))).toMatchObject({ kind: 'unfinished' })
    const waiting = watch(never)
    endDeletion()
    expect(await waiting).toEqual({ kind: 'done' })
  })

  test('gives an object a scope', async () => {
    const { there, platforms } = await setUp(traits)

    expect(await platforms.identify(there, never)).toEqual({
      ...there.name,
      scope: expect.any(String),
    })
  })
})
