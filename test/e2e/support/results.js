/** Asserts that an action's run ended as expected, and shows the end of its log if it did not. */
function expectOutcome(result, code, outputs) {
  const actual = { code: result.code, outputs: result.outputs }
  try {
    expect(actual).toMatchObject({ code, outputs })
  } catch (error) {
    error.message += `\n\n${result.log.split('\n').slice(-30).join('\n')}`
    throw error
  }
}

export const expectClean = (result) => expectOutcome(result, 0, { outcome: 'clean' })

export function expectRecovered(result, attempts = 2) {
  expectOutcome(result, 0, {
    outcome: 'recovered',
    attempts: String(attempts),
    'failure-class': '',
  })
}

export function expectFailed(result, failureClass, attempts = 1) {
  const outputs = { outcome: 'failed', 'failure-class': failureClass, attempts: String(attempts) }
  expectOutcome(result, 1, outputs)
}

/** Such as `{'a.b': 'already-exists: import'}`. */
export function recoveriesOf({ recoveries }) {
  return Object.fromEntries(recoveries.map((one) => [one.address, `${one.class}: ${one.recovery}`]))
}

export function failureOf({ report }, address) {
  return report.failures.findLast((failure) => failure.address === address)
}

/** What the log says once a wait has begun. */
export const WAITING =
  /Waiting for .* (to be (deleted|ready|established)|to end|to pass|to exist|endpoint|state lock|unsaved state)/

export const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$/m

/** Green, whether or not it had to recover. */
export const expectGreen = (result) => expectOutcome(result, 0, {})
