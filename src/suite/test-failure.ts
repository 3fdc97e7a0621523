import { resourceOf } from '../diagnose/message.js'
import { starterRule } from '../diagnose/starter-rule.js'
import type { Circumstances, Classifier, Diagnostic } from '../diagnose/types.js'
import type { FailureRecord } from '../record/record.js'
import { describeDiagnostic } from '../terraform/cli/cli.js'

/** One thing that went wrong in one run of a suite. */
export interface TestFailure extends Pick<
  FailureRecord,
  | ('address' | 'resourceType' | 'class' | 'rule' | 'reason' | 'message')
  | ('location' | 'evidence' | 'nextStep' | 'lastingFix')
> {
  /** The test, or the test file, that it happened in. */
  test?: string
}

const BARE = { address: null, resourceType: null, location: null, evidence: [], lastingFix: null }

export function testFailureOf(
  diagnostic: Diagnostic,
  classify: Classifier,
  circumstances: Circumstances,
): TestFailure {
  // Its message is the test's own, and may quote any error.
  if (diagnostic.summary === 'Test assertion failed') {
    return failedAssertion(describeDiagnostic(diagnostic))
  }
  const { advice, ...classification } = classify(diagnostic, circumstances)
  const resource = resourceOf(diagnostic.address ?? '')
  const isUnknown = classification.class === 'unknown'
  return {
    ...BARE,
    ...classification,
    address: resource ? (diagnostic.address ?? null) : null,
    resourceType: resource?.type ?? circumstances.resourceType ?? null,
    message: describeDiagnostic(diagnostic),
    nextStep: isUnknown ? starterRule(diagnostic) : { text: advice },
    lastingFix: isUnknown ? null : { text: advice },
  }
}

export function failedAssertion(message: string, test?: string): TestFailure {
  return {
    ...BARE,
    class: 'permanent',
    rule: 'test-assertion',
    reason: 'An assertion failed.',
    message,
    nextStep: { text: 'Fix the code or the test. Its output is in the log.' },
    test,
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
    nextStep: { text: "Read the tests' output in the log." },
    test,
  }
}
