// Runs a test suite, or `terraform test`, and reruns it on flakes. Under `command: run`, shims on
// PATH also recover the suite's own calls to Terraform in place.
import { existsSync } from 'node:fs'
import path from 'node:path'
import type { Run } from '../runtime/runtime.js'
import { UserError } from '../support/errors.js'
import { onAbort } from '../support/signals.js'
import { textEvent } from '../terraform/events/events.js'
import { findExecutable, findTool, isAtLeast } from '../terraform/cli/tool.js'
import { Calls } from './calls.js'
import { warnOfLeftovers } from './leftovers.js'
import { judge } from './output/judge.js'
import { SuiteReader } from './output/reader.js'
import { runCommand } from './process.js'
import { Reruns, type Noted } from './reruns.js'
import { Exchange } from './shim/exchange.js'
import { installShims } from './shim/install.js'
import type { CallFailure } from './test-failure.js'

export interface SuiteHost {
  /** The path of the shim's entry point. */
  shim: string
  /** Resolves once the log has been delivered so far. */
  drained(): Promise<void>
}

/** Carries out `command: run`. It rejects with a `Halt` if the run is to fail. */
export async function runSuite(run: Run, host: SuiteHost): Promise<void> {
  const { settings, ledger } = run
  const { scratch, log, clock, cancel } = run.runtime
  checkSupport(run)
  const exchange = new Exchange(scratch.file('shims'))
  exchange.open(settings)
  const shims = installShims(exchange.directory, host.shim, await findEngines(run))
  const PATH = [shims.directory, run.runtime.env.PATH].filter(Boolean).join(path.delimiter)
  const calls = new Calls(run, exchange)
  const reruns = new Reruns(run, 'test', 'the tests')
  let flakes: Noted[] = []
  let failedTests: string[] = []

  for (;;) {
    cancel.throwIfAborted()
    ledger.append({ type: 'command-started', phase: 'test' })
    log.group(`Attempt ${ledger.runsOf('test')}`)
    const started = clock.now()
    const reader = new SuiteReader(run.classify)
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
        log.output(textEvent(lines.join('\n')))
        await log.flushed()
        await host.drained()
      },
    }).finally(stopListening)
    const unrecovered = await calls.settle(reader.callers)
    reruns.charge(flakes, clock.now() - started)
    if (exit === 0 || cancel.aborted) {
      warnOfUnsavedState(run, unrecovered)
      warnOfLeftovers(ledger, cancel.aborted)
    }
    cancel.throwIfAborted()
    if (exit === 0) return

    const judgement = judge(reader.end(), unrecovered, exit)
    warnOfLeftovers(ledger, judgement.isCutShort)
    flakes = reruns.note(judgement.failures)
    failedTests = judgement.failedTests
    await reruns.prepare(flakes)
  }
}

function checkSupport({ settings: { root, kubeconfig } }: Run): void {
  if (process.platform === 'win32') {
    throw new UserError('"command: run" needs a POSIX shell and signals: use Linux or macOS.')
  }
  if (kubeconfig !== undefined && !existsSync(path.resolve(root, kubeconfig))) {
    const file = path.resolve(root, kubeconfig)
    throw new UserError(`"kubeconfig" names ${kubeconfig}, but there is no file ${file}.`)
  }
}

/** By name. One that is not installed gets no shim, since frameworks choose by what is there. */
async function findEngines({
  settings,
  ledger,
  runtime: { env },
}: Run): Promise<Map<string, string>> {
  const engines = new Map<string, string>()
  for (const name of ['terraform', 'tofu']) {
    try {
      engines.set(name, findExecutable(name, settings.root, env))
    } catch {
      // The suite may need only the other.
    }
  }
  const tool = await findTool(settings.tool, settings.root, env).catch((error: unknown) => {
    // A version manager may know what to run only in a stack's own directory.
    if (settings.tool !== 'auto') throw error
  })
  if (tool) {
    ledger.append({ type: 'engine-found', engine: { name: tool.name, version: tool.version } })
    if (settings.tool !== 'auto') engines.set(tool.name, tool.file)
  }
  const rerunsOnly = 'Nothing can be recovered in place, but a flake in the output is still rerun.'
  if (engines.size === 0) {
    ledger.notice('info', `There is no terraform or tofu on PATH. ${rerunsOnly}`)
  } else if (tool && !isAtLeast(tool, '1.0.0')) {
    ledger.notice('info', `Terraform ${tool.version} is older than 1.0. ${rerunsOnly}`)
  }
  return engines
}

/** No test expects this, and one that ignores the error of its `destroy` would hide it. */
function warnOfUnsavedState({ ledger }: Run, unrecovered: readonly CallFailure[]): void {
  for (const { class: kind, reason, evidence, nextStep } of unrecovered) {
    if (kind !== 'state-unsaved') continue
    ledger.notice('warning', [reason, ...evidence, nextStep?.text].filter(Boolean).join(' '))
  }
}
