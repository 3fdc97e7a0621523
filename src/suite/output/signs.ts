// What test frameworks print about their own tests, as opposed to what Terraform prints.

export type Sign =
  /** What follows comes from this test. */
  | { kind: 'started' | 'resumed' | 'passed' | 'failed'; test: string }
  /** A kitchen instance could not be brought up or down. Its errors came earlier, unnamed. */
  | { kind: 'instance-failed'; test: string }
  /** A test binary's closing `PASS` or `FAIL`. */
  | { kind: 'concluded' }
  | { kind: 'package-ended'; name: string; failed: boolean }
  /** `limit` is a duration. The tests that were running are listed next. */
  | { kind: 'timed-out'; limit: string }
  | { kind: 'was-running'; test: string }
  /** testify's `NoError`, which is an assertion unless the next line is about Terraform. */
  | { kind: 'unexpected-error' | 'assertion' | 'other-error' | 'crash' }

const GO_RUNNING = /^=== (RUN|CONT|NAME) +(\S+)/
/** It follows on the same line when a test's output has no line end. */
const GO_RESULT = /(?:^\s*|(?=--- \w+: \S+ \([\d.]+s\)$))--- (PASS|SKIP|FAIL): (\S+)/
const GO_PACKAGE = /^(ok {2}|FAIL|\? {3})\s*\t(\S+)/
const GO_TIMEOUT =
  /^(?:panic: test timed out after |\*{3} Test killed.*: ran too long \()([\w.µ]*\w)/
const GO_OVERDUE = /^\t\t(\S+) \([\w.]+\)$/
const KITCHEN = /^>{6}\s+(?:Create|Converge|Setup|Destroy) failed on instance <(.+?)>/
const UNEXPECTED_ERROR = /^\s*Error:\s+Received unexpected error:/

const CRASH = /^(?:panic|fatal error): |^WARNING: DATA RACE|\[(?:build|setup) failed\]$/

const COMMAND = String.raw`(?:(?:[Tt]erraform|tofu|[Tt]erragrunt|init|plan|apply|destroy)\b[ -]?){1,3}`
const ENDED_BADLY = String.raw`(?:failed|exited|returned (?:an error|non-zero|exit))\b`
const COMPARES = String.raw`\b(?:expected|got|want(?:ed)?|should|but|assert\w*)\b`
/** A negative lookahead for a script's message that only says that Terraform failed. */
const NOT_OF_TERRAFORM = String.raw`(?!(?!.*${COMPARES})(?:.*? - | ?)(?:${COMMAND}(?:$|${ENDED_BADLY})|(?:[Ff]ailed to|[Cc]ould not) (?:run )?${COMMAND}))`

const OTHER_ERROR = new RegExp(
  [
    String.raw`: (?:command not found|unbound variable)$|^Segmentation fault`,
    `^(?:ERROR|FATAL|error|fatal): ${NOT_OF_TERRAFORM}`,
    // Listed by name, because a cloud's error line may also start like "ThrottlingException: ".
    String.raw`^(?:E {3})?(?:Argument|Attribute|FileNotFound|Import|Index|Key|ModuleNotFound|Name|NoMethod|Range|Reference|Runtime|Syntax|Type|Value)Error: `,
  ].join('|'),
)

const ASSERTION = new RegExp(
  [
    // testify pads its label out to a tab stop, and Terraform does not.
    String.raw`^\s*Error:(?: *\t| {4})`,
    String.raw`Assertion ?(?:Failed)?Error|\b[Aa]ssert(?:ion)? fail|\bASSERT(?:ION)?\b|^E {3,}assert\b`,
    String.raw`^\s*[Ee]xpected\b.*\b(?:got|but|found|actual)\b|^\s*expected: |^\s*expect\(.*\)\.\w`,
    // RSpec, InSpec and kitchen's verifier.
    String.raw`^\s*Failure/Error: |^\s*× |Verify failed on instance|^Test Summary: .* [1-9]\d* failure`,
    // TAP, pytest and scripts.
    String.raw`^(?:not ok\b|FAIL(?:ED)?:|FAILED )${NOT_OF_TERRAFORM}`,
  ].join('|'),
)

export function signOf(text: string): Sign | undefined {
  const [, verb, running] = GO_RUNNING.exec(text) ?? []
  if (running) return { kind: verb === 'RUN' ? 'started' : 'resumed', test: running }
  if (text === 'PASS' || text === 'FAIL') return { kind: 'concluded' }
  const [, result, test] = GO_RESULT.exec(text) ?? []
  if (test) return { kind: result === 'FAIL' ? 'failed' : 'passed', test }
  const limit = GO_TIMEOUT.exec(text)?.[1]
  if (limit) return { kind: 'timed-out', limit }
  const overdue = GO_OVERDUE.exec(text)?.[1]
  if (overdue) return { kind: 'was-running', test: overdue }
  const instance = KITCHEN.exec(text)?.[1]
  if (instance) return { kind: 'instance-failed', test: instance }
  if (UNEXPECTED_ERROR.test(text)) return { kind: 'unexpected-error' }
  if (ASSERTION.test(text) && !quotesTerraform(text)) return { kind: 'assertion' }
  if (OTHER_ERROR.test(text)) return { kind: 'other-error' }
  if (CRASH.test(text)) return { kind: 'crash' }
  const [, ending, name] = GO_PACKAGE.exec(text) ?? []
  return name ? { kind: 'package-ended', name, failed: ending === 'FAIL' } : undefined
}

/** Terraform's own errors are classified, whatever words they happen to hold. */
function quotesTerraform(text: string): boolean {
  return /^(?:\S+\.go:\d+:)?\s*(?:│|\{"@)|error while running command/.test(text)
}
