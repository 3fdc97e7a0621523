// Runs a test suite, or `terraform test`, and reruns it on flakes. Under `command: run`, shims on
// PATH also recover the suite's own calls to Terraform in place.
import { isUnsaved } from '../engine/backend/export-unsaved.js'
import type { Run } from '../runtime/runtime.js'
import type { Settings } from '../settings/settings.js'
import { onAbort } from '../support/signals.js'
import { textEvent } from '../terraform/events/events.js'
import { showsSuppression } from '../terraform/events/suppressed.js'
import { Calls } from './calls.js'
import { warnOfLeftovers } from './leftovers.js'
import { warnOfMocks } from './mocks.js'
import { judge } from './output/judge.js'
import { SuiteReader } from './output/reader.js'
import { withoutSuppressed } from './output/suppressed.js'
import { runCommand } from './process.js'
import { Reruns, type Noted } from './reruns.js'
import { findEngines, setUpShims } from './set-up.js'
import { FAILS_FAST } from './shim/caller.js'
import type { CallFailure, TestFailure } from './test-failure.js'

export interface SuiteHost {
  /** The path of the shim's entry point. */
  shim: string
  /** Resolves once the log has been delivered so far. */
  drained(): Promise<void>
}

/** Carries out `command: run`. It rejects with a `Halt` if the run is to fail. */
export async function runSuite(run: Run, host: SuiteHost): Promise<void> {
  const { settings, ledger } = run
  const { log, clock, cancel } = run.runtime
  const { exchange, shims, PATH } = setUpShims(run, host.shim, await findEngines(run))
  const calls = new Calls(run, exchange)
  const reruns = new Reruns(run, 'test', 'the tests')
  let flakes: Noted[] = []
  let failedTests: string[] = []
  /** The Go packages that the last run of the whole suite came to. */
  let packages = new Set<string>()
  const isToldToFailFast = FAILS_FAST.test(`${settings.run ?? ''} ${run.runtime.env.GOFLAGS ?? ''}`)

  for (;;) {
    cancel.throwIfAborted()
    ledger.append({ type: 'command-started', phase: 'test' })
    log.group(`Attempt ${ledger.runsOf('test')}`)
    const started = clock.now()
    const reader = new SuiteReader(run.classify)
    const ofMocks: string[] = []
    const heard = { suppression: false }
    // This process may be killed before the suite ends, and the record so far is all that is left.
    const stopListening = onAbort(cancel, () => calls.collect())
    const exit = await runCommand(run, {
      script: settings.run ?? '',
      env: {
        ...run.runtime.env,
        PATH,
        TF_RECOVER_FAILED_TESTS: failedTests.join('|') || undefined,
      },
      shimMark: shims.mark,
      exchange: exchange.directory,
      async onLines(lines) {
        calls.collect()
        for (const line of lines) reader.push(line)
        ofMocks.push(...lines.filter((line) => line.includes('mock outputs provided')))
        heard.suppression ||= lines.some(showsSuppression)
        log.output(textEvent(lines.join('\n')))
        await log.flushed()
        await host.drained()
      },
    }).finally(stopListening)
    const { unrecovered, traces } = await calls.settle(reader.callers)
    warnOfMocks(run, ofMocks)
    const reading = reader.end()
    if (reading.packages.size > 0 || reading.hasSummary) ledger.append({ type: 'tests-seen' })
    reruns.charge(flakes, clock.now() - started)
    if (cancel.aborted) warnOfUnsavedState(run, unrecovered)
    if (exit === 0 || cancel.aborted) warnOfLeftovers(ledger, cancel.aborted)
    cancel.throwIfAborted()
    const unsaved = unrecovered.filter((one) => one.class === 'state-unsaved')
    // No test expects this, and one that ignores the error of its `destroy` would hide it.
    if (exit === 0 && isUnsaved(ledger) && unsaved.length > 0) {
      await reruns.prepare(reruns.note(unsaved))
    }
    const isTargeted = failedTests.length > 0
    const hasNews = [...reading.packages.keys()].some((name) => !packages.has(name))
    if (!isTargeted) packages = new Set(reading.packages.keys())
    if (exit === 0 && !(isTargeted && hasNews)) return
    if (exit === 0) {
      log.info('The failure kept later tests from running, so the whole suite is run.')
      failedTests = []
      if (traces.obstacle === undefined) continue
      await reruns.prepare(flakes, traces.obstacle)
    }

    const judgement = judge(reading, unrecovered, exit, traces.captured)
    warnOfLeftovers(ledger, judgement.isCutShort)
    const isSuppressed = heard.suppression || traces.hasSuppressed
    const shown = isSuppressed ? withoutSuppressed(judgement.failures) : judgement.failures
    flakes = reruns.note(shown.map((one) => withStagesAdvice(one, settings)))
    const leavesTests = isToldToFailFast || calls.failsFast || (isTargeted && hasNews)
    failedTests = leavesTests ? [] : judgement.failedTests
    await reruns.prepare(flakes, traces.obstacle)
  }
}

/** The rule's advice is to set the input. Where it is set, the call was one that is not staged. */
function withStagesAdvice(failure: TestFailure, { maxStages }: Settings): TestFailure {
  if (maxStages === 1 || !failure.nextStep?.text.includes('`max-stages` to 2')) return failure
  const text =
    'Let the script run `apply -auto-approve` with no saved plan. Only that is applied in stages.'
  return { ...failure, nextStep: { text }, lastingFix: null }
}

function warnOfUnsavedState({ ledger }: Run, unrecovered: readonly CallFailure[]): void {
  for (const { class: kind, reason, evidence, nextStep } of unrecovered) {
    if (kind !== 'state-unsaved') continue
    ledger.notice('warning', [reason, ...evidence, nextStep?.text].filter(Boolean).join(' '))
  }
}
