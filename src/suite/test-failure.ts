import { resourceOf } from '../diagnose/message.js'
import { starterRule } from '../diagnose/starter-rule.js'
import {
  curedByWaiting,
  type Circumstances,
  type Classifier,
  type Diagnostic,
} from '../diagnose/types.js'
import { advice, wordAdvice, type Advice } from '../messages/advice.js'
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
  /** The stack that failed, in a script with several. */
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

export const TEST_INTERRUPT_RULE = 'test-interrupt'

const BARE = { address: null, resourceType: null, location: null, evidence: [], lastingFix: null }

export const isCurable = (failure: TestFailure) =>
  curedByWaiting(failure.class) && !failure.forbidsRerun

export function testFailureOf(
  diagnostic: Diagnostic,
  classify: Classifier,
  circumstances: Circumstances,
): TestFailure {
  const message = describeDiagnostic(diagnostic)
  // An assertion's message is the test's own and may quote any error, so it is not classified.
  if (diagnostic.summary === 'Test assertion failed') return failedAssertion(message)
  const { advice: byRule, ...classification } = classify(diagnostic, circumstances)
  const resource = resourceOf(diagnostic.address ?? '')
  const isUnknown = classification.class === 'unknown'
  return {
    ...BARE,
    ...classification,
    address: resource ? (diagnostic.address ?? null) : null,
    resourceType: resource?.type ?? circumstances.resourceType ?? null,
    message,
    nextStep: wordAdvice(isUnknown ? starterRule(diagnostic) : byRule),
    lastingFix: isUnknown ? null : wordAdvice(byRule),
  }
}

/** A failure that tf-recover has found itself, so that no rule need classify it. */
export function permanent(
  rule: string,
  reason: string,
  message: string,
  next: Advice,
): TestFailure {
  return { ...BARE, class: 'permanent', rule, reason, message, nextStep: wordAdvice(next) }
}

export function failedAssertion(message: string, test?: string): TestFailure {
  const reason = 'An assertion failed.'
  return { ...permanent('test-assertion', reason, message, advice('fix-test')), test }
}

/** `limit` is what ended the tests, as in "go test's -timeout of 10m0s". */
export function timedOut(limit: string, test?: string): TestFailure {
  const reason = `The tests reached ${limit}.`
  const message = `${test ?? 'The test command'} was still running at ${limit}.`
  return { ...permanent('test-timeout', reason, message, advice('raise-test-timeout')), test }
}

export function interrupted(): TestFailure {
  const reason = 'The tests stopped Terraform, as a time limit does, or ended while it was running.'
  return permanent(
    TEST_INTERRUPT_RULE,
    reason,
    'Terraform was interrupted.',
    advice('raise-call-timeout'),
  )
}

/** A failure of the tests themselves that no error of Terraform's accounts for. */
export function unexplained(message: string, test?: string): TestFailure {
  const reason = 'The command failed, and no error from Terraform explains that.'
  const failure = permanent('unknown', reason, message, advice('read-test-output'))
  return { ...failure, class: 'unknown', test }
}
