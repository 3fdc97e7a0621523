// In a call that passed through, Terraform's error still quotes a provisioner's secrets.
import { isProvisionerError } from '../../diagnose/message.js'
import { advice, wordAdvice } from '../../messages/advice.js'
import { withoutQuotations } from '../../terraform/suppressed.js'
import type { TestFailure } from '../test-failure.js'

const COMMAND = /Error\srunning\scommand|\n/
const READ_THE_LOG = wordAdvice(advice('read-provisioner-output'))

const isQuoting = ({ message }: TestFailure) =>
  isProvisionerError({ summary: message }) || /Error\srunning\scommand/.test(message)

/** Removes provisioners' commands and output from failures, for when Terraform suppressed them. */
export function withoutSuppressed(failures: readonly TestFailure[]): TestFailure[] {
  const tests = new Set(failures.filter(isQuoting).map(({ test }) => test))
  return failures.map((failure) => {
    const { message, address, test } = failure
    // Drop a suggested rule, because its snippet quotes the error.
    const nextStep = failure.nextStep?.snippet ? READ_THE_LOG : failure.nextStep
    if (isQuoting(failure)) {
      const start = COMMAND.exec(message)?.index ?? message.length
      const detail = withoutQuotations(message.slice(start).trim())
      return { ...failure, nextStep, message: `${message.slice(0, start).trim()}\n${detail}` }
    }
    // A line of the command's output may have been read as a failure of its own.
    return address === null && tests.has(test)
      ? { ...failure, nextStep, message: withoutQuotations('') }
      : failure
  })
}
