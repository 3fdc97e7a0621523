// How a run is stopped: first an interrupt, then the killing of providers that ignore it.
import { input } from '../messages/inputs.js'
import type { Ledger } from '../record/ledger.js'
import type { Stop } from '../record/record.js'
import type { Settings } from '../settings/settings.js'
import type { Clock } from '../support/clock.js'
import { onAbort } from '../support/signals.js'
import { formatDuration } from '../support/text.js'
import type { Host } from './host.js'
import { Halt, type Runtime } from './runtime.js'

export const CANCELLED: Stop = { kind: 'cancelled', message: 'The run was cancelled.' }
export const HAS_DRIFT: Stop = {
  kind: 'drift',
  message: `Objects have been changed outside Terraform, and ${input('fail-on-drift')} is set.`,
}

export const HAS_CHANGES: Stop = {
  kind: 'changes',
  message: `The plan has changes, and ${input('fail-on-changes')} is set.`,
}

/** How long providers get after a cancellation, leaving part of the runner's time limit for state. */
export const HANDED_OVER_MS = 210_000
/** Even a post step that starts late gives providers this long to answer. */
const SHORTEST_MS = 2000

/** Creates a run's signals. After `finished` has aborted, only `forceStop` can abort one. */
export function signalsOf(
  { timeout, cancelTimeout }: Settings,
  host: Host,
  { clock, ledger }: { clock: Clock; ledger: Ledger },
  finished: AbortSignal,
): Pick<Runtime, 'cancel' | 'cutOff'> {
  const [cancel, overdue] = [new AbortController(), new AbortController()]
  const after = (ms: number, act: () => void) =>
    void clock.sleep(ms, finished).then(() => finished.aborted || act())
  // Record the interrupt before signalling Terraform, so that its effects have later times.
  const note = (isCancel: boolean) =>
    ledger.append({ type: 'run-interrupted', at: clock.now(), isCancel })
  // The process's signals outlive the run, so stop listening when the run has finished.
  const whileRunning = (signal: AbortSignal, act: () => void) =>
    onAbort(finished, onAbort(signal, act))
  whileRunning(host.cancel, () => {
    note(true)
    cancel.abort(new Halt(CANCELLED))
  })
  if (timeout !== undefined && !host.inherited) {
    const message = `The run reached its ${input('timeout')} of ${formatDuration(timeout / 1000)}.`
    after(timeout, () => cancel.abort(new Halt({ kind: 'timeout', message })))
  }
  if (host.cutOff) whileRunning(host.cutOff, () => overdue.abort())
  onAbort(cancel.signal, () => {
    if (!host.cancel.aborted) note(false)
    const limit = cancelTimeout ?? (host.inherited ? HANDED_OVER_MS : undefined)
    if (limit === undefined) return
    // The runner's time limit began at the cancellation, not with the post step.
    const since = ledger.all('run-interrupted').find(({ isCancel }) => isCancel)?.at ?? clock.now()
    const left = since + limit - clock.now()
    after(Math.max(host.inherited ? SHORTEST_MS : 0, left), () => overdue.abort())
  })
  return { cancel: cancel.signal, cutOff: AbortSignal.any([overdue.signal, host.forceStop]) }
}
