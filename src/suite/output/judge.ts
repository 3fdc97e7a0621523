// Reads a suite's output, to tell whether only flakes have failed it.
import { partition, uniq } from 'es-toolkit/array'
import type { Exit } from '../../terraform/cli/process.js'
import type { PrintedError } from '../exchange/messages.js'
import {
  TEST_INTERRUPT_RULE,
  timedOut,
  unexplained,
  type CallFailure,
  type TestFailure,
} from '../test-failure.js'
import { asRecorded, isSameError, unprintedFailures } from './call-errors.js'
import { namesEveryFailure, type SuiteReading } from './reader.js'
import { isLeaf } from './speaker.js'

export interface Judgement {
  /** At least one. The suite may be run again only if waiting cures them all. */
  failures: TestFailure[]
  /** The tests to run again; none if that has to be the whole suite. */
  failedTests: string[]
  /** Some test was ended before it could clean up. */
  isCutShort: boolean
}

type Section = SuiteReading['sections'][number]

/** The exit code of `timeout` when the time is up. */
const OUT_OF_TIME = 124

/**
 * Says why a suite failed, from its output and from the failures that its shimmed calls were left
 * with. `captured` has the errors of the calls that passed through.
 */
export function judge(
  reading: SuiteReading,
  unrecovered: readonly CallFailure[],
  exit: Exit,
  captured: readonly PrintedError[] = [],
): Judgement {
  const { sections, faults } = reading
  const timeouts = sections.flatMap((section) => section.timeouts)
  if (exit === OUT_OF_TIME) timeouts.push(timedOut('the limit of a `timeout` command'))
  const printed: TestFailure[] = []
  const causeless: (string | undefined)[] = []
  for (const section of sections) {
    const found = [...errorsOf(section, unrecovered, captured), ...section.faults]
    printed.push(...found, ...ownFailures(section))
    // Each failed test needs its own cause. An error that names no test can explain one of them.
    const spare = found.filter(({ test }) => test === undefined).length
    causeless.push(...withoutCause(section, found).slice(spare))
  }
  const unprinted = unprintedFailures(reading, unrecovered, causeless.length > 0)
  const all = [...faults, ...unprinted, ...printed, ...stillWithoutCause(causeless, unprinted)]
  // The first failure is reported as the run's cause, so interrupts, which are effects, go last.
  const [interrupts, others] = partition(all, ({ rule }) => rule === TEST_INTERRUPT_RULE)
  const failures = [...timeouts, ...others, ...(timeouts.length === 0 ? interrupts : [])]
  if (failures.length === 0) {
    const ending = typeof exit === 'number' ? `exited with code ${exit}` : `was ended by ${exit}`
    failures.push(unexplained(`The command ${ending}.`))
  }

  const names = sections.flatMap(({ failedTests, failedInstances }) => [
    ...[...failedTests.keys()].map((name) => name.split('/')[0] ?? name),
    ...failedInstances,
  ])
  const failedTests = namesEveryFailure(reading) ? uniq(names) : []
  const isCutShort =
    timeouts.length > 0 || typeof exit !== 'number' || sections.some((one) => one.isCutShort)
  return { failures, failedTests, isCutShort }
}

/**
 * Failures for the tests that no call explains. A call's failure explains its own test or, if it
 * has none or belongs to a parent test, any one test.
 */
function stillWithoutCause(
  causeless: readonly (string | undefined)[],
  unprinted: readonly TestFailure[],
): TestFailure[] {
  const isSpare = ({ test }: TestFailure) =>
    test === undefined ||
    (!causeless.includes(test) &&
      causeless.some((name) => name === undefined || name.startsWith(`${test}/`)))
  return causeless
    .filter((name) => name === undefined || !unprinted.some(({ test }) => test === name))
    .slice(unprinted.filter(isSpare).length)
    .map((test) => unexplained(`${test ?? 'A package'} failed with no error from Terraform.`, test))
}

function errorsOf(
  { errors, failedTests }: Section,
  unrecovered: readonly CallFailure[],
  captured: readonly PrintedError[],
): TestFailure[] {
  // Without `-v`, Go names only the tests that failed.
  const hasPassed = ({ test }: TestFailure) =>
    test !== undefined && failedTests.size > 0 && !failedTests.has(test)
  // Drop a copy of a test's error that has no test name, or it could explain another failure.
  const isQuoted = (error: TestFailure) =>
    error.test === undefined &&
    errors.some((other) => failedTests.has(other.test ?? '') && isSameError(other, error))
  return errors
    .filter((error) => !hasPassed(error) && !isQuoted(error))
    .map((error) => asRecorded(error, unrecovered, captured))
}

/** The tests that failed for a reason of their own, whatever errors Terraform had in them. */
function ownFailures({ failedTests, faults }: Section): TestFailure[] {
  return [...failedTests].flatMap(([test, account]) => {
    if (faults.some((fault) => fault.test === test)) return []
    if (account.kind === 'own-words') return unexplained(`${test}: ${account.text}`, test)
    if (account.kind !== 'got-over' || !isLeaf(test, failedTests.keys())) return []
    return unexplained(
      `${test} failed later, after Terraform's error had been retried or expected.`,
      test,
    )
  })
}

/**
 * Failed tests without a matching error; undefined means the package. A parent test with no output
 * of its own failed only because a subtest did.
 */
function withoutCause(section: Section, found: readonly TestFailure[]): (string | undefined)[] {
  const { failedTests, failedInstances, failedAsAWhole } = section
  const tests = [...failedTests].flatMap(([test, { kind }]) => {
    if (found.some((one) => one.test === test)) return []
    if (kind === 'silent') return isLeaf(test, failedTests.keys()) ? test : []
    return kind === 'blames-terraform' ? test : []
  })
  return [...tests, ...failedInstances, ...(failedAsAWhole ? [undefined] : [])]
}
