import { resourceOf } from '../diagnose/message.js'
import { starterRule } from '../diagnose/starter-rule.js'
import {
  curedByWaiting,
  type Circumstances,
  type Classifier,
  type Diagnostic,
} from '../diagnose/types.js'
import { advice, wordAdvice } from '../messages/advice.js'
import type { FailureRecord } from '../record/record.js'
import { describeDiagnostic } from '../terraform/cli/cli.js'

/** One thing that went wrong in one run of a suite. */
export interface TestFailure extends Pick<
  FailureRecord,
  | ('address' | 'resourceType' | 'class' | 'rule' | 'reason' | 'message')
  | ('location' | 'evidence' | 'nextStep' | 'lastingFix' | 'forbidsRerun')
> {
  /** The test, or the test file, that it happened in. */
  test?: string
  /** Which of a script's stacks it is of. */
  stack?: string
}

/** A failure that a shimmed call has ended with. */
export interface CallFailure extends TestFailure {
  directory: string
  /** Set if a Go test has made the call. */
  goPackage?: string
  /** For an interrupt: the errors that it made Terraform print. */
  effects?: Pick<FailureRecord, 'address' | 'message'>[]
}

export const INTERRUPTED = 'test-interrupt'

const BARE = { address: null, resourceType: null, location: null, evidence: [], lastingFix: null }

export const isCurable = (failure: TestFailure) =>
  curedByWaiting(failure.class) && !failure.forbidsRerun

export function testFailureOf(
  diagnostic: Diagnostic,
  classify: Classifier,
  circumstances: Circumstances,
): TestFailure {
  // Its message is the test's own, and may quote any error.
  if (diagnostic.summary === 'Test assertion failed') {
    return failedAssertion(describeDiagnostic(diagnostic))
  }
  const { advice: byRule, ...classification } = classify(diagnostic, circumstances)
  const resource = resourceOf(diagnostic.address ?? '')
  const isUnknown = classification.class === 'unknown'
  return {
    ...BARE,
    ...classification,
    address: resource ? (diagnostic.address ?? null) : null,
    resourceType: resource?.type ?? circumstances.resourceType ?? null,
    message: describeDiagnostic(diagnostic),
    nextStep: wordAdvice(isUnknown ? starterRule(diagnostic) : byRule),
    lastingFix: isUnknown ? null : wordAdvice(byRule),
  }
}

export function failedAssertion(message: string, test?: string): TestFailure {
  return {
    ...BARE,
    class: 'permanent',
    rule: 'test-assertion',
    reason: 'An assertion failed.',
    message,
    nextStep: wordAdvice(advice('fix-test')),
    test,
  }
}

/** `limit` is what ended the tests, as in "go test's -timeout of 10m0s". */
export function timedOut(limit: string, test?: string): TestFailure {
  return {
    ...BARE,
    class: 'permanent',
    rule: 'test-timeout',
    reason: `The tests reached ${limit}.`,
    message: `${test ?? 'The test command'} was still running at ${limit}.`,
    nextStep: wordAdvice(advice('raise-test-timeout')),
    test,
  }
}

export function interrupted(): TestFailure {
  return {
    ...BARE,
    class: 'permanent',
    rule: INTERRUPTED,
    reason: 'The tests stopped Terraform, as a time limit does, or ended while it was running.',
    message: 'Terraform was interrupted.',
    nextStep: wordAdvice(advice('raise-call-timeout')),
  }
}

/** A failure of the tests themselves that no error of Terraform's accounts for. */
export function unexplained(message: string, test?: string): TestFailure {
  return {
    ...BARE,
    class: 'unknown',
    rule: 'unknown',
    reason: 'The tests failed for a reason other than an error from Terraform.',
    message,
    nextStep: wordAdvice(advice('read-test-output')),
    test,
  }
}
