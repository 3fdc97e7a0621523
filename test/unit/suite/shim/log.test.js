import { closingEvents } from '../../../../src/suite/shim/closing.js'
import { ownEvent, ShimLog } from '../../../../src/suite/shim/log.js'
import { failedRun, planOf, record, recovered, refused } from '../../report/records.js'

const version = ownEvent('version', 'Terraform 1.15.5')
const diagnostic = (severity, summary, address) =>
  ownEvent('diagnostic', summary, { diagnostic: { severity, summary, address } })
const planned = (addr, more) =>
  ownEvent('planned_change', addr, { change: { resource: { addr }, action: 'noop', ...more } })

function hear(events, ending, overrides) {
  const call = { command: 'apply', json: false, flags: [], ...overrides }
  const printed = { stdout: '', stderr: '' }
  const shimLog = new ShimLog(call, (stream, text) => (printed[stream] += text))
  for (const event of events) shimLog.output(event)
  for (const event of closingEvents(ending, call, shimLog.heard)) shimLog.say(event)
  return printed
}

test('prints only the errors that remain', () => {
  const { stdout, stderr } = hear(
    [version, diagnostic('error', 'reset', 'a.a'), version, diagnostic('error', 'denied', 'a.b')],
    failedRun([refused('a.b', { message: 'denied' }), recovered({ message: 'reset' })]),
  )
  expect({ stdout, stderr }).toEqual({ stdout: '', stderr: '\nError: denied\n\n  with a.b,\n' })
})

test('words a failure that only tf-recover saw as an error', () => {
  const { stderr } = hear([version], failedRun([refused('a.b', { message: 'It changed.\nMore.' })]))
  expect(stderr).toBe('\nError: It changed.\n\n  with a.b,\n\nMore.\n')
})

test('says why it stopped if nothing else does', () => {
  const stop = { kind: 'cancelled', message: 'The run was cancelled.' }
  expect(hear([], record({ stop })).stderr).toBe('\nError: The run was cancelled.\n')
})

test("counts the first plan's imports once", () => {
  const imported = planned('a.old', { importing: { id: 'x' } })
  const ending = record({ attempts: 2, plan: planOf({ 'a.a': 'replace', 'a.b': 'update' }) })
  expect(hear([version, imported, version, imported], ending).stdout).toBe(
    '\nApply complete! Resources: 1 imported, 1 added, 1 changed, 1 destroyed.\n',
  )
})

test("warns once, and not of the engine's own targets", () => {
  const warnings = ['Deprecated', 'Resource targeting is in effect', 'Deprecated']
  const events = warnings.map((summary) => diagnostic('warning', summary))
  const warned = (flags) => hear(events, record(), { flags }).stdout.match(/Warning: \w+/g)
  expect(warned([])).toEqual(['Warning: Deprecated'])
  expect(warned([{ name: 'target', value: 'a.b' }])).toEqual([
    'Warning: Deprecated',
    'Warning: Resource',
  ])
})

test("says in Terraform's words that nothing changes", () => {
  expect(hear([], record({ plan: planOf({}) })).stdout).toContain(
    'No changes. Your infrastructure matches the configuration.',
  )
})
