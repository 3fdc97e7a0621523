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

/** A run has finished in place what an earlier one left, and has met no other failure. */
export function expectLeftoverFinished(result) {
  expectRecovered(result, 1)
  expect(result.report.failures).toMatchObject([
    { rule: 'left-by-earlier-try', actionCodes: expect.arrayContaining(['finished']) },
  ])
}

/** Such as `{'a.b': 'already-exists: import'}`. */
export function recoveriesOf({ recoveries }) {
  return Object.fromEntries(recoveries.map((one) => [one.address, `${one.class}: ${one.recovery}`]))
}

export function failureOf({ report }, address) {
  return report.failures.findLast((failure) => failure.address === address)
}

/** Asserts that a text has these values, such as an address or what an API has said. */
function expectNamed(text, values) {
  for (const value of values) expect(text).toMatch(value)
}

/** Asserts the code of the refusal at `address`, and the values that its sentence must name. */
export function expectRefusal(result, address, code, ...values) {
  const failure = failureOf(result, address)
  expect(failure).toMatchObject({ refusalCode: code })
  expectNamed(failure.refusal, values)
}

/** The same for the first refusal that stopped the run, whose values the run's message must name. */
export function expectStoppedBy({ report }, code, ...values) {
  const failure = report.failures.find(({ status }) => status === 'stopped')
  expect(failure).toMatchObject({ refusalCode: code })
  expectNamed(report.stop.message, values)
}

/** To match advice that has this code, and exactly this to paste. */
export const adviceWith = (code, pasted) => ({ code, snippet: { code: pasted } })

/** The codes of all next steps of a run. */
export const nextStepsOf = ({ report }) =>
  report.failures.flatMap(({ nextStep }) => nextStep?.code ?? [])

/** The codes of all steps that a run took. */
export const stepsOf = ({ report }) => report.failures.flatMap(({ actionCodes }) => actionCodes)

/** What the log says once a wait has begun. */
export const WAITING =
  /Waiting for .* (to be (deleted|ready|established)|to end|to pass|to exist|endpoint|state lock|unsaved state)/

export const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$/m

/** Green, whether or not it had to recover. */
export const expectGreen = (result) => expectOutcome(result, 0, {})
