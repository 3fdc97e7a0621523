import { TerminalLog } from '../../../../src/report/log/terminal.js'
import { textEvent } from '../../../../src/terraform/events/events.js'
import { readLog } from '../../../lab/workflow-commands.js'
import { failedRun, record, recordFullOf, recovered, refused, times } from '../records.js'

function terminal({ isTTY = false, columns, env = {} } = {}) {
  const screen = () => ({
    isTTY,
    columns,
    text: '',
    write(text) {
      this.text += text
    },
  })
  const [stdout, stderr] = [screen(), screen()]
  return { stdout, stderr, log: new TerminalLog(stdout, stderr, env) }
}

const waiting = (elapsedSeconds, waitingFor = 'it to go') => ({
  waitingFor,
  elapsedSeconds,
  remainingSeconds: 60 - elapsedSeconds,
})

test.each([
  ['a terminal', { isTTY: true }, true],
  ['a pipe', {}, false],
  ['a terminal with NO_COLOR', { isTTY: true, env: { NO_COLOR: '1' } }, false],
  ['a dumb terminal', { isTTY: true, env: { TERM: 'dumb' } }, false],
])('colours only where it is wanted: %s', (_, options, coloured) => {
  const { log, stdout } = terminal(options)
  log.output(textEvent('Error: broken\n  + name = "a"'))
  expect(stdout.text.includes('\x1b[')).toBe(coloured)
})

test('prints a line at the start of each wait and every ten seconds, where it cannot redraw', () => {
  const { log, stdout } = terminal()
  times(25, (second) => log.progress(waiting(second)))
  log.progress(null)
  log.progress(waiting(0))
  expect(stdout.text.match(/\w+(?= elapsed)/g)).toEqual(['0s', '10s', '20s', '0s'])
})

test('redraws a countdown that fits the terminal, and erases it before other output', () => {
  const { log, stdout } = terminal({ isTTY: true, columns: 60, env: { NO_COLOR: '1' } })
  log.progress(waiting(1, 'x'.repeat(200)))
  log.progress(waiting(2))
  log.info('Done.')
  const [first, second, last] = stdout.text.split('\r\x1b[K')
  expect(first).toHaveLength(59)
  expect(first).toMatch(/59s more\]$/)
  expect(second).toBe('Waiting for it to go... [2s elapsed, up to 58s more]')
  expect(last).toBe('tf-recover: Done.\n')
})

test('prints neither a workflow command nor a control sequence from outside', () => {
  const { log, stdout, stderr } = terminal()
  const text = '::error::a\r ::warning::b ##[error]c \x1b]0;title\x07\x1b[2J'
  log.group(text)
  log.info(text)
  log.output(textEvent(text))
  log.progress(waiting(0, text))
  log.mask?.('s3cr3t-Value')
  log.close(recordFullOf(text))
  const printed = stdout.text + stderr.text
  expect(readLog(printed).commands).toEqual([])
  expect(printed).not.toMatch(/[^\P{Cc}\n]|s3cr3t/u)
})

test('closes a recovered run with what was done', () => {
  const { log, stdout } = terminal()
  log.close(record({ outcome: 'recovered', attempts: 2, failures: [recovered()] }))
  expect(stdout.text).toContain('Apply recovered from 1 failure; 2 attempts in 14s.')
  expect(stdout.text).toContain('Waited until it was gone.')
})

test('closes a failed run on standard error, with one thing to paste for fifty refusals', () => {
  const { log, stdout, stderr } = terminal()
  log.close(failedRun(times(50, (index) => refused(`a.b[${index}]`))))
  expect(stdout.text).toBe('')
  expect(stderr.text.match(/adopt: \|/g)).toHaveLength(1)
  expect(stderr.text).toContain('  a.b[49]')
})
