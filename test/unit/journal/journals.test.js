import { StoredJournals } from '../../../src/journal/journals.js'
import { MOST_BYTES } from '../../../src/journal/store.js'

const NEVER = new AbortController().signal
const LOCKS = {
  holder: 'runner@host',
  left: [{ operation: 'apply', from: 1, until: 2, wasHeld: true }],
}
const run = (more) => ({ id: 'a1', startedAt: 1, writtenAt: 2, status: 'ended', ...more })
const journal = (more) => ({
  version: 1,
  stack: 'abc',
  runs: [run(more)],
  operations: [],
  plans: [],
})
const TRUSTED = { locks: LOCKS, unsaved: { text: 'a state with secrets' } }

function storeOf(entries = new Map()) {
  const store = {
    name: 'memory',
    read: async (stack) => entries.get(stack),
    write: async (stack, bytes) => void entries.set(stack, bytes),
  }
  return { entries, open: (passphrase) => new StoredJournals(store, passphrase, {}) }
}

test('with a passphrase, locks and unsaved state come back, and the store sees neither', async () => {
  const { entries, open } = storeOf()
  await open('secret').write(journal(TRUSTED), NEVER)

  expect(await open('secret').read('abc', NEVER)).toEqual(journal(TRUSTED))
  expect(entries.get('abc').toString('latin1')).not.toMatch(/runner|secrets/)
  await expect(open('another').read('abc', NEVER)).rejects.toThrow('another passphrase')
})

test('with none, they are neither written nor believed', async () => {
  const { entries, open } = storeOf()
  await open().write(journal(TRUSTED), NEVER)
  expect(JSON.parse(entries.get('abc'))).toEqual(journal({ unsaved: {} }))

  entries.set('abc', Buffer.from(JSON.stringify(journal(TRUSTED))))
  expect(await open().read('abc', NEVER)).toEqual(journal({ unsaved: {} }))
})

test("an authentic journal that is copied to another stack's place is refused", async () => {
  const { entries, open } = storeOf()
  await open('secret').write(journal(TRUSTED), NEVER)
  entries.set('other', entries.get('abc'))

  await expect(open('secret').read('other', NEVER)).rejects.toThrow('belongs to another stack')
})

test('a state that is too large is left out, with the lock that guards it', async () => {
  const { open } = storeOf()
  const large = { locks: LOCKS, unsaved: { text: 'x'.repeat(MOST_BYTES) } }
  await open('secret').write(journal(large), NEVER)

  expect(await open('secret').read('abc', NEVER)).toEqual(journal({ unsaved: {} }))
})

test('a field of a later release is ignored', async () => {
  const bytes = Buffer.from(JSON.stringify({ ...journal({ more: 1 }), more: 2 }))

  expect(
    await storeOf(new Map([['abc', bytes]]))
      .open()
      .read('abc', NEVER),
  ).toEqual(journal())
})

test.each([
  [
    'a job ID that could lead a link elsewhere',
    { job: { runId: '1/../..', attempt: 1, isHosted: true } },
  ],
  ['a time that is no date', { startedAt: 9e15 }],
])('one with %s is damaged', async (_, more) => {
  const { open } = storeOf(new Map([['abc', Buffer.from(JSON.stringify(journal(more)))]]))

  await expect(open().read('abc', NEVER)).rejects.toThrow('it is damaged')
})
