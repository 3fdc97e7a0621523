import { KnownSecrets, Secrets } from '../../../src/secrets/secrets.js'
import { Transcript } from '../../../src/runtime/transcript.js'
import { parseEvent, textEvent } from '../../../src/terraform/events/events.js'

function setUp(more, cancel) {
  const [written, masked] = [[], []]
  const secrets = new Secrets({ mask: (secret) => masked.push(secret) })
  const write = (entry) => written.push(entry)
  return {
    written,
    masked,
    secrets,
    log: new Transcript({ info: write, output: write, ...more }, secrets, cancel),
  }
}

test('a line waits for the secrets that are still being learnt', async () => {
  const { log, secrets, written } = setUp()
  log.after(new Promise(setImmediate).then(() => secrets.add(['late-secret'])))
  log.info('It is late-secret.')
  await log.flushed()
  expect(written).toEqual(['It is ***.'])
})

test('an event is redacted in every field, and in its raw line', async () => {
  const { log, secrets, written } = setUp()
  secrets.add(['hunter22'])
  const diagnostic = { severity: 'error', summary: 'Bad hunter22', detail: 'hunter22' }
  log.output(parseEvent(JSON.stringify({ type: 'diagnostic', '@message': 'hunter22', diagnostic })))
  await log.flushed()
  expect(written[0].diagnostic.summary).toBe('Bad ***')
  expect(JSON.stringify(written)).not.toContain('hunter22')
})

test("the counts are never redacted, and a relayed log's outputs are whole or left out", async () => {
  const changes = { add: 1, change: 0, remove: 0, operation: 'apply' }
  const summary = JSON.stringify({ type: 'change_summary', '@message': 'Apply complete!', changes })
  const outputs = {
    open: { sensitive: false, value: 'complete-vpc' },
    hidden: { sensitive: true, value: 'not-yet-learnt' },
  }
  const [shown, relayed] = [setUp(), setUp({ isRelayed: true })]
  for (const { log, secrets } of [shown, relayed]) {
    secrets.add(['complete'])
    log.output(parseEvent(summary))
    log.output(parseEvent(JSON.stringify({ type: 'outputs', '@message': 'Outputs: 2', outputs })))
    await log.flushed()
  }
  expect(shown.written[0].raw).toBe(summary)
  expect(shown.written[1].outputs.open.value).toBe('***-vpc')
  expect(JSON.parse(relayed.written[1].raw).outputs).toEqual({
    open: outputs.open,
    hidden: { sensitive: true },
  })
})

test('only credentials are offered for masking, once each, and never a path', () => {
  const { secrets, masked } = setUp()
  secrets.add(['a-secrets-data'])
  const token = 'a-long-token'
  secrets.addNamed(
    Object.entries({ A_TOKEN: token, B_TOKEN: token, GOOGLE_CREDENTIALS: '/keys/ci.json' }),
  )
  expect(masked).toEqual([token])
})

test('a mask waits for the addresses, and is not offered if it would break one', () => {
  const { secrets, masked } = setUp()
  secrets.addCredentials(['db1_primary', 'k3y-in-no-address', 'p@ss w0rd!'])
  expect(masked).toEqual(['p@ss w0rd!'])
  secrets.addresses.add('aws_db_instance.db1_primary')
  secrets.releaseMasks()
  expect(masked).toEqual(['p@ss w0rd!', 'k3y-in-no-address'])
})

test('a very long text is redacted whole in the log, and cut where there is no time', async () => {
  const { log, secrets, written } = setUp()
  secrets.add(['hunter22'])
  const text = 'a hunter22 '.repeat(100_000)
  expect(secrets.redact(text)).toMatch(/^(a \*\*\* ?)+a? ?\n\[The rest of this text is left out/)
  log.output(textEvent(text))
  await log.flushed()
  expect(written[0].message).toBe('a *** '.repeat(100_000))
})

test('a cancellation drops a backlog and says so, though the reader has stalled', async () => {
  const cancel = new AbortController()
  const drained = () => new Promise(() => setImmediate(() => cancel.abort()))
  const { log, secrets, written } = setUp({ drained }, cancel.signal)
  secrets.add(['hunter22'])
  for (let line = 0; line < 200_000; line++) log.output(textEvent('a hunter22'))
  const diagnostic = { severity: 'error', summary: 'Interrupted' }
  log.output(parseEvent(JSON.stringify({ type: 'diagnostic', '@message': '', diagnostic })))
  await log.flushed()
  expect(written.length).toBeLessThan(200_000)
  expect(new Set(written.slice(0, -2).map(({ message }) => message))).toEqual(new Set(['a ***']))
  expect(written.slice(-2)).toMatchObject([expect.stringContaining('dropped'), { diagnostic }])
})

test("a provisioner's lines are joined in order and redacted, but stay events for a program", async () => {
  const printed = (text) =>
    parseEvent(JSON.stringify({ '@message': text, type: 'provision_progress' }))
  const [shown, relayed] = [setUp(), setUp({ isRelayed: true })]
  for (const { log, secrets } of [shown, relayed]) {
    secrets.add(['hunter22'])
    log.output(printed('one'))
    log.output(printed(btoa('a hunter22')))
    log.after(new Promise(setImmediate).then(() => secrets.add(['late-secret'])))
    log.output(printed('late-secret'))
    await log.flushed()
    log.output(printed('last'))
    await log.flushed()
  }
  expect(shown.written.map(({ message }) => message)).toEqual(['one\nYS***==', '***', 'last'])
  expect(relayed.written.map(({ raw }) => JSON.parse(raw).type)).toEqual(
    Array(4).fill('provision_progress'),
  )
})

test('a long text that was redacted ahead is not used once another run has learnt a secret', async () => {
  const known = new KnownSecrets()
  const [own, other] = [0, 1].map(() => new Secrets({ mask() {} }, known))
  const text = `hunter22 ${'word\n'.repeat(60_000)}`
  await own.redactAhead(text, () => true)
  other.add(['hunter22'])
  expect(own.redact(text).slice(0, 8)).toBe('*** word')
})
