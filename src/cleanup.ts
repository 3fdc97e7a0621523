// Destroys one stack for `cleanup`, in a process that goes on if its run's own is ended.
import { TerminalLog } from './report/log/terminal.js'
import { exitWhenFlushed, surviveClosedOutput } from './report/stdio.js'
import { destroyClaimed, HURRY_SIGNAL } from './suite/cleanup/destroy.js'

export async function main([, exchange = '', id = '']: string[]): Promise<void> {
  surviveClosedOutput()
  // Only its run says when time is up.
  const late = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM', HURRY_SIGNAL]) process.on(name, () => late.abort())
  const log = new TerminalLog(process.stdout, process.stdout, process.env)
  await destroyClaimed(exchange, id, log, { cancel: late.signal, cutOff: late.signal })
  await exitWhenFlushed(0)
}
