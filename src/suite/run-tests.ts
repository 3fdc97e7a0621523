import path from 'node:path'
import { difference, mapAsync, partition } from 'es-toolkit/array'
import type { Diagnostic } from '../diagnose/types.js'
import { locate } from '../engine/failures/enter.js'
import { connect, recordProviders, type RealRun } from '../engine/run/connect.js'
import { prepare } from '../engine/run/job.js'
import { advice, wordAdvice } from '../messages/advice.js'
import { input } from '../messages/inputs.js'
import { MOST_LEFTOVERS } from '../messages/suite-advice.js'
import { openFailures } from '../record/open-failures.js'
import type { Run } from '../runtime/runtime.js'
import { UserError } from '../support/errors.js'
import { listSome } from '../support/text.js'
import { lastValue } from '../terraform/arguments/flags.js'
import type { Result } from '../terraform/cli/cli.js'
import type { WatchTests } from './cleanup/tests.js'
import { keepingReport } from './junit-report.js'
import { Reruns, type Noted } from './reruns.js'
import {
  failedAssertion,
  isCurable,
  testFailureOf,
  unexplained,
  type TestFailure,
} from './test-failure.js'
import { TestResults, type FileResult } from './test-results.js'
import { secretsOfTests } from './test-secrets.js'
import { mayHaveOrphaned } from './writes.js'

/** Carries out `command: test`. It rejects with a `Halt` if the run is to fail. */
export async function runTests(given: Run): Promise<void> {
  const run = await connect(given)
  const { version } = run.stack.tool
  if (/^1\.[0-5]\./.test(version)) {
    throw new UserError(
      `${input('command', 'test')} needs Terraform 1.6 or OpenTofu, but this is ${version}.`,
    )
  }
  if (run.stack.args.parallelism !== undefined && !run.stack.limitsTestParallelism) {
    run.ledger.notice(
      'warning',
      `${input('parallelism')} is left out: \`terraform test\` accepts it only from Terraform 1.12.`,
    )
  }
  try {
    // `init` installs the modules and providers that the test files use.
    const directory = lastValue(run.stack.args.other, 'test-directory')
    await prepare(run, directory === undefined ? [] : [`-test-directory=${directory}`])
    run.runtime.secrets.addCredentials(await secretsOfTests(run))
    const tests = (watch: WatchTests) => testWithReruns(run, watch)
    if (run.settings.cleanup) await (await import('./cleanup/tests.js')).cleaningUpTests(run, tests)
    else await tests((work) => work())
  } finally {
    await recordProviders(run)
  }
}

async function testWithReruns(run: RealRun, watch: WatchTests): Promise<void> {
  const { settings, ledger } = run
  const junit = lastValue(run.stack.args.other, 'junit-xml')
  const reruns = new Reruns(run, 'the tests that flaked')
  let only: string[] = []
  let flakes: Noted[]
  do {
    const report = junit && only.length > 0 ? path.resolve(settings.directory, junit) : undefined
    const result = await reruns.attempt(() =>
      keepingReport(report, () => watch(() => test(run, only))),
    )
    run.runtime.cancel.throwIfAborted()
    reruns.passed((name) => result.files.get(name)?.status === 'pass')

    const byFile = await failuresByFile(run, result, only)
    const noted = [...byFile].map(([name, failures]) => ({ name, entries: reruns.note(failures) }))
    const [curable, final] = partition(noted, ({ entries }) => entries.every(isCurable))
    for (const { entries } of final) reruns.refuse(entries)
    flakes = curable.flatMap(({ entries }) => entries)
    if (!byFile.has(undefined)) only = curable.flatMap(({ name }) => name ?? [])
    if (flakes.length > 0) await reruns.prepare(flakes)
  } while (flakes.length > 0)
  if (openFailures(ledger).some(({ isStopped }) => isStopped)) throw reruns.halt()
}

/** Failures by test file. The key is undefined if the whole command failed, and must run again. */
async function failuresByFile(
  run: RealRun,
  { exit, errors, files }: Result & Pick<TestResults, 'files'>,
  asked: readonly string[],
): Promise<Map<string | undefined, TestFailure[]>> {
  const owned = [...files.values()].flatMap((file) => file.errors.map((one) => one.diagnostic))
  // A Terraform that was killed has cleaned nothing up.
  const cut = exit === 0 || exit === 1 ? {} : ({ forbidsRerun: true } as const)
  const general = await mapAsync(difference(errors, owned), (error) => find(run, error))
  if (exit !== 0 && files.size === 0) return new Map([[undefined, general]])

  const byFile = new Map<string | undefined, TestFailure[]>()
  // A file that was asked for again and did not run has not passed.
  for (const name of new Set([...files.keys(), ...asked])) {
    const file = files.get(name) ?? { errors: [], leftovers: [] }
    if (file.status === 'pass' || (exit === 0 && files.has(name))) continue
    const failures = [...(await failuresIn(run, name, file)), ...general]
    const isEmpty = file.status === 'pending' || file.status === 'skip'
    if (isEmpty && failures.length === 0 && !asked.includes(name)) continue
    const why = unexplained(`${name} did not pass, and gave no error.`, name)
    byFile.set(name, failures.length > 0 ? failures.map((one) => ({ ...one, ...cut })) : [why])
  }
  if (exit !== 0 && byFile.size === 0) {
    byFile.set(undefined, [unexplained('The test command failed, though every file passed.')])
  }
  return byFile
}

async function test({ settings, stack, ledger, runtime }: RealRun, only: readonly string[]) {
  const results = new TestResults()
  const result = await stack.test(only, (event) => results.observe(event))
  for (const event of result.withheld) {
    results.observe(event)
    runtime.log.output(event)
  }
  for (const [name, { leftovers }] of results.files) {
    if (leftovers.length === 0 || settings.cleanup) continue
    const list = listSome(leftovers, MOST_LEFTOVERS)
    ledger.notice('warning', `The cleanup of ${name} left behind ${list}. Delete these yourself.`)
  }
  if (results.files.size === 0 && result.exit === 0) {
    ledger.notice('warning', 'Terraform found no test file to run.')
  }
  return { ...result, files: results.files }
}

async function failuresIn(run: RealRun, test: string, file: FileResult): Promise<TestFailure[]> {
  const failures = await mapAsync(file.errors, async ({ diagnostic, isAssertion }) => {
    const found = await find(run, diagnostic)
    if (isAssertion) return { ...failedAssertion(found.message, test), location: found.location }
    // `test` cleans up only what is in state, so a write that may have left an orphan bars a rerun.
    const isOrphaning = mayHaveOrphaned({ diagnostic, class: found.class, circumstances: {} })
    return { ...found, test, forbidsRerun: isOrphaning || undefined }
  })
  if (file.leftovers.length === 0 || !failures.every(isCurable)) return failures
  // Terraform has forgotten these objects. A second run would collide with them, or hide them.
  return failures.map((failure) => ({
    ...failure,
    class: 'permanent',
    reason: `${failure.reason} Cleanup left objects behind, which running it again would not remove.`,
    nextStep: wordAdvice(
      run.settings.cleanup ? advice('see-cleanup') : advice('delete-leftovers', file.leftovers),
    ),
  }))
}

async function find(run: RealRun, diagnostic: Diagnostic): Promise<TestFailure> {
  const location = await locate(run, undefined, diagnostic.range)
  return { ...testFailureOf(diagnostic, run.classify, {}), location }
}
