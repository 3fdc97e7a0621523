// `command: run`. Shims on PATH recover a suite's calls to Terraform in place, and the suite is run
// again on the flakes that remain.
import { advisesStages, createClassifier } from '../diagnose/classify.js'
import { isUnsaved } from '../engine/backend/export-unsaved.js'
import { advice, wordAdvice } from '../messages/advice.js'
import type { Run } from '../runtime/runtime.js'
import type { Settings } from '../settings/settings.js'
import { showsSuppression } from '../terraform/suppressed.js'
import { Calls } from './calls.js'
import { FAILS_FAST } from './exchange/caller.js'
import { findEngines, installShims, type Shims } from './install.js'
import { judge } from './output/judge.js'
import { SuiteReader } from './output/reader.js'
import { withoutSuppressed } from './output/suppressed.js'
import { finishCalls, runCommand } from './process.js'
import { Reruns, type Noted } from './reruns.js'
import { serveCall } from './serve.js'
import type { TestFailure } from './test-failure.js'
import { warnOfLeftovers, warnOfMocks, warnOfUnsavedState } from './warnings.js'

/** Rejects with a `Halt` if the run is to fail. */
export async function runSuite(run: Run): Promise<void> {
  const shims = installShims(run, await findEngines(run))
  await withCleanup(run, shims.exchange, () => runWithReruns(run, shims))
}

async function withCleanup(run: Run, exchange: string | undefined, tests: () => Promise<void>) {
  if (!run.settings.cleanup || exchange === undefined) return tests()
  return (await import('./cleanup/clean-up.js')).cleaningUp(run, exchange, tests)
}

async function runWithReruns(run: Run, shims: Shims): Promise<void> {
  const { settings, ledger } = run
  const { log, env, cancel } = run.runtime
  const script = settings.run ?? ''
  const calls = new Calls(run, shims.exchange)
  const reruns = new Reruns(run, 'the tests')
  let flakes: Noted[] = []
  let failedTests: string[] = []
  /** The Go packages that the last run of the whole suite reached. */
  let packages = new Set<string>()
  const isToldToFailFast = FAILS_FAST.test(`${script} ${env.GOFLAGS ?? ''}`)

  for (;;) {
    const reader = new SuiteReader(createClassifier(run.rulesFile.rules))
    const ofMocks: string[] = []
    const heard = { suppression: false }
    const read = (lines: string[]) => {
      for (const line of lines) reader.push(line)
      ofMocks.push(...lines.filter((line) => line.includes('mock outputs provided')))
      heard.suppression ||= lines.some(showsSuppression)
      return lines
    }
    const ofAttempt = { ...env, TF_RECOVER_FAILED_TESTS: failedTests.join('|') || undefined }
    const exit = await reruns.attempt(() =>
      runCommand(run, { script, env: ofAttempt, shims, relay: calls, serve: serveCall, read }),
    )
    const { unrecovered, traces } = calls.endAttempt(reader.callers)
    warnOfMocks(run, ofMocks)
    const reading = reader.end()
    if (reading.packages.size > 0 || reading.hasSummary) ledger.append({ type: 'tests-seen' })
    if (cancel.aborted) warnOfUnsavedState(run, unrecovered)
    if (exit === 0 || cancel.aborted) warnOfLeftovers(run, cancel.aborted)
    cancel.throwIfAborted()
    const unsaved = unrecovered.filter((one) => one.class === 'state-unsaved')
    // Unsaved state fails even a passing suite: a test may have ignored its `destroy`'s error.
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
    warnOfLeftovers(run, judgement.isCutShort)
    const isSuppressed = heard.suppression || traces.hasSuppressed
    const shown = isSuppressed ? withoutSuppressed(judgement.failures) : judgement.failures
    flakes = reruns.note(shown.map((one) => withStagesAdvice(one, settings)))
    const leavesTests = isToldToFailFast || calls.failsFast || (isTargeted && hasNews)
    failedTests = leavesTests ? [] : judgement.failedTests
    await reruns.prepare(flakes, traces.obstacle)
  }
}

/** Replaces the advice to raise `max-stages` if that is already set: this call was not staged. */
function withStagesAdvice(failure: TestFailure, { maxStages }: Settings): TestFailure {
  const isMoot =
    maxStages > 1 && failure.nextStep?.code === 'by-rule' && advisesStages(failure.rule)
  if (!isMoot) return failure
  return { ...failure, nextStep: wordAdvice(advice('apply-without-saved-plan')), lastingFix: null }
}

/** Finishes a `command: run` run, and its cleanup, after the run's own process has ended. */
export async function finishSuite(run: Run): Promise<void> {
  await withCleanup(run, run.ledger.all('suite-started').at(-1)?.exchange, async () => {
    const calls = await finishCalls(
      run,
      (exchange) => new Calls(run, exchange),
      (_, request) => serveCall(request),
    )
    calls?.endAttempt()
    warnOfLeftovers(run, true)
    run.runtime.cancel.throwIfAborted()
  })
}
