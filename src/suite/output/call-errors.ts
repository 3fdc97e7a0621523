// Matches the failures that shimmed calls report with the errors in the suite's output.
import { uniq } from 'es-toolkit/array'
import { cached } from '../../support/lazy.js'
import { listSome } from '../../support/text.js'
import type { PrintedError } from '../exchange/messages.js'
import { isCurable, type CallFailure, type TestFailure } from '../test-failure.js'
import { namesEveryFailure, type SuiteReading } from './reader.js'
import { areKin, leavesOf } from './speaker.js'

const COMPARED = 2000
/** Caches `lettersOf`, because each error is compared with every other. */
const LETTERS = new WeakMap<PrintedError, string>()

/** Replaces a printed error with the call's own record of it, which also saw the live object. */
export function asRecorded(
  error: TestFailure,
  calls: readonly CallFailure[],
  captured: readonly PrintedError[],
): TestFailure {
  const same = calls.filter((call) => gave(call, error))
  const { test: own } = error
  const choices = [
    same.filter(({ test }) => test !== undefined && test === own),
    same.filter(({ test }) => test !== undefined && own !== undefined && areKin(test, own)),
    same.filter(({ test }) => test === undefined || own === undefined),
    same,
  ]
  const recorded = fromCalls(choices.find(({ length }) => length > 0) ?? [])
  if (recorded) return { ...recorded, test: own ?? recorded.test }
  return captured.some((one) => isSameError(one, error))
    ? { ...error, forbidsRerun: undefined }
    : error
}

/**
 * The calls' failures that are not in the output, and may have failed the suite. A passing test may
 * have expected its error, so only failed tests' calls count, unless a failure `lacksCause`.
 */
export function unprintedFailures(
  reading: SuiteReading,
  calls: readonly CallFailure[],
  lacksCause: boolean,
): TestFailure[] {
  const { sections, expected, packages, hasSummary } = reading
  const printed = [...sections.flatMap(({ errors }) => errors), ...expected]
  const leaves = leavesOf(sections.flatMap(({ failedTests }) => [...failedTests.keys()]))
  const areNamed = namesEveryFailure(reading)

  const isPrinted = (call: CallFailure) =>
    printed.some(
      (one) => gave(call, one) && (!call.test || !one.test || areKin(call.test, one.test)),
    )
  const counts = ({ class: kind, goPackage, test }: CallFailure) => {
    if (goPackage === undefined || kind === 'state-unsaved') return true
    const result = packages.get(goPackage)
    if (result === 'passed') return false
    // A script may have sent that package's output elsewhere.
    if (!areNamed || (result === undefined && !hasSummary)) return true
    if (test === undefined) return lacksCause
    return leaves.includes(test) || (lacksCause && leaves.some((name) => areKin(name, test)))
  }
  const unprinted = calls.filter((call) => !isPrinted(call) && counts(call))
  const isAlike = (one: CallFailure, other: CallFailure) =>
    one.test === other.test && one.class === other.class && isSameError(one, other)
  return unprinted.flatMap((call) => fromCalls(unprinted.filter((one) => isAlike(one, call))) ?? [])
}

/** Compares by letters and prefix, since printing wraps an error and may append later lines. */
export function isSameError(one: PrintedError, other: PrintedError): boolean {
  if (one.address && other.address && one.address !== other.address) return false
  const [a, b] = [lettersOf(one), lettersOf(other)]
  return a.startsWith(b) || b.startsWith(a)
}

function gave(call: CallFailure, error: TestFailure): boolean {
  // Terraform's "interrupted" error is printed, but is not in any call's record.
  if (call.effects && error.rule === 'terraform-interrupted') return true
  return [call, ...(call.effects ?? [])].some((one) => isSameError(one, error))
}

/** One failure for calls that cannot be told apart: the most serious, with every directory. */
function fromCalls(calls: readonly CallFailure[]): TestFailure | undefined {
  const call = calls.find((one) => !isCurable(one)) ?? calls[0]
  if (!call) return undefined
  const { address, resourceType, rule, reason, message, location, nextStep, lastingFix } = call
  const directories = uniq(calls.map(({ directory }) => directory))
  const evidence =
    directories.length > 1
      ? [`Terraform gave this error in several directories: ${listSome(directories)}.`]
      : call.evidence
  const test = calls.every((one) => one.test === call.test) ? call.test : undefined
  const about = { address, resourceType, class: call.class, rule, reason, message, location }
  return { ...about, evidence, nextStep, lastingFix, test, forbidsRerun: call.forbidsRerun }
}

function lettersOf(error: PrintedError): string {
  return cached(LETTERS, error, () => error.message.slice(0, COMPARED).replace(/[^\p{L}\d]+/gu, ''))
}
