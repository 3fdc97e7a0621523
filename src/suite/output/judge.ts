// Reads a suite's output, to tell whether only flakes have failed it.
import type { FailureRecord } from '../../record/record.js'
import { unexplained, type TestFailure } from '../test-failure.js'
import type { Reading } from './reader.js'

export interface Judgement {
  /** At least one. The suite may be run again only if waiting cures them all. */
  failures: TestFailure[]
  /** The tests to run again; none if that has to be the whole suite. */
  failedTests: string[]
}

type Section = Reading['sections'][number]

const COMPARED = 2000

/**
 * Says why a suite failed, from its output and from the failures that its shimmed calls were left
 * with. `ending` is how it ended, in words.
 */
export function judge(
  reading: Reading,
  unrecovered: readonly FailureRecord[],
  ending: string,
): Judgement {
  const { sections, expected, faults } = reading
  const printed = [...sections.flatMap(({ errors }) => errors), ...expected]
  const unprinted = unrecovered.filter((failure) => !printed.some((one) => isSame(failure, one)))
  const failures = [...faults, ...unprinted.map(fromRecord)]
  let spareRecords = unprinted.length

  for (const section of sections) {
    const found = [...errorsOf(section, unrecovered), ...section.faults]
    failures.push(...found, ...ownFailures(section))
    // Each failed test needs a cause of its own. An error that names no test can account for one.
    const spare = found.filter(({ test }) => test === undefined).length
    for (const test of withoutCause(section, found).slice(spare)) {
      if (spareRecords-- > 0) continue
      failures.push(
        unexplained(`${test ?? 'A package'} failed with no error from Terraform.`, test),
      )
    }
  }
  if (failures.length === 0) failures.push(unexplained(`The test command ${ending}.`))

  const names = sections.flatMap(({ failedTests, failedInstances }) => [
    ...[...failedTests.keys()].map((name) => name.split('/')[0] ?? name),
    ...failedInstances,
  ])
  const areKnown = !sections.some(({ failedAsAWhole, isCutShort }) => failedAsAWhole || isCutShort)
  return { failures, failedTests: areKnown ? [...new Set(names)] : [] }
}

function errorsOf(
  { errors, failedTests }: Section,
  unrecovered: readonly FailureRecord[],
): TestFailure[] {
  // Without `-v`, Go names only the tests that failed.
  const hasPassed = ({ test }: TestFailure) =>
    test !== undefined && failedTests.size > 0 && !failedTests.has(test)
  // A quotation that has lost its test's name must not pass for the cause of another failure.
  const isQuoted = (error: TestFailure) =>
    error.test === undefined &&
    errors.some((other) => failedTests.has(other.test ?? '') && isSame(other, error))
  return errors
    .filter((error) => !hasPassed(error) && !isQuoted(error))
    .map((error) => {
      // A call's record rests on the live object, and its text does not.
      const recorded = unrecovered.find((failure) => isSame(failure, error))
      return recorded ? { ...fromRecord(recorded), test: error.test } : error
    })
}

/** The tests that failed for a reason of their own, whatever errors Terraform had in them. */
function ownFailures(section: Section): TestFailure[] {
  return [...section.failedTests].flatMap(([test, account]) => {
    if (section.faults.some((fault) => fault.test === test)) return []
    if (account.kind === 'own-words') return unexplained(`${test}: ${account.text}`, test)
    return account.kind === 'got-over' && isLeaf(section, test)
      ? unexplained(`${test} failed after it had got over Terraform's error.`, test)
      : []
  })
}

/** Undefined stands for the package. A parent that says nothing has failed with its subtests. */
function withoutCause(section: Section, found: readonly TestFailure[]): (string | undefined)[] {
  const tests = [...section.failedTests]
    .filter(
      ([test, { kind }]) =>
        kind === 'blames-terraform' || (kind === 'silent' && isLeaf(section, test)),
    )
    .map(([test]) => test)
    .filter((name) => !found.some(({ test }) => test === name))
  return [...tests, ...section.failedInstances, ...(section.failedAsAWhole ? [undefined] : [])]
}

function isLeaf({ failedTests }: Section, test: string): boolean {
  return ![...failedTests.keys()].some((other) => other.startsWith(`${test}/`))
}

function fromRecord(failure: FailureRecord): TestFailure {
  const { address, resourceType, rule, reason, message, location, nextStep, lastingFix } = failure
  const evidence = [...failure.evidence, ...failure.actions, failure.refusal ?? []].flat()
  const about = { address, resourceType, class: failure.class, rule, reason, message, location }
  return { ...about, evidence, nextStep, lastingFix }
}

/** Printing wraps and indents an error, and may run it together with the lines after it. */
function isSame(one: Pick<TestFailure, 'address' | 'message'>, other: TestFailure): boolean {
  if (one.address && other.address && one.address !== other.address) return false
  const [a, b] = [lettersOf(one.message), lettersOf(other.message)]
  return a.startsWith(b) || b.startsWith(a)
}

function lettersOf(text: string): string {
  return text.slice(0, COMPARED).replace(/[^\p{L}\d]+/gu, '')
}
