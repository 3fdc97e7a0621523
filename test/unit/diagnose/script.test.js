import { createClassifier } from '../../../src/diagnose/classify.js'
import { readDiagnostics } from '../../../src/diagnose/log/reader.js'
import { error } from './support/cases.js'

const classify = createClassifier()
const REFUSED = 'dial tcp 10.0.0.1:5432: connect: connection refused'
const HOPELESS = expect.stringMatching(/^(permanent|unknown)$/)

const RUNNERS = {
  'local-exec': (command, output) =>
    error(
      'local-exec provisioner error',
      `Error running command '${command}': exit status 1. Output: ${output}`,
    ),
  local_command: (command, output) =>
    error(
      'Command Execution Failed',
      'The data source executed the command but received a non-zero exit code.\n\n' +
        `Command: ${command}\nCommand Error: ${output}\nState: exit status 1`,
    ),
  external: (command, output) =>
    error(
      'External Program Execution Failed',
      'The data source received an unexpected error while attempting to execute the program.\n\n' +
        `Program: ${command}${output && `\nError Message: ${output}`}\nState: exit status 1`,
    ),
}

describe.each(Object.entries(RUNNERS))('a script that %s ran', (_, failed) => {
  test.each([
    `${REFUSED}\n`,
    `Migrating:\n  step 1\n  ${REFUSED}\n`,
    `State: starting\n${REFUSED}\n \n`,
    `${REFUSED}\n\tIs the server running on that host and accepting TCP/IP connections?\n`,
    `java.net.ConnectException: Connection refused\n\tat a.B.c(B.java:12)\n\t... 3 more\n`,
  ])('is retried after %j', (output) => {
    expect(classify(failed('./seed.sh', output)).class).toBe('transient')
  })

  test.each([
    `${REFUSED}\ndb is up\nERROR: syntax error at or near FROM\n`,
    `Migrating:\n  ${REFUSED}\n  db is up\n  syntax error at or near FROM\n`,
    `${REFUSED}\n  db is up\n`,
    `  ${REFUSED}\n  db is up\n`,
    `${REFUSED}\n  at step 3\n`,
    `${REFUSED}\nState: migrated\n`,
    `2 errors occurred:\n\t* AccessDenied: no\n\t* ${REFUSED}\n`,
  ])('is not retried after %j', (output) => {
    expect(classify(failed('./seed.sh', output)).class).toEqual(HOPELESS)
  })

  test('is not judged by its command line', () => {
    expect(classify(failed(`grep -v ${REFUSED}`, '')).class).toEqual(HOPELESS)
  })
})

test("a program's last line is read whole from a log that wrapped it", () => {
  const [diagnostic] = readDiagnostics(`
Error: Command Execution Failed

The data source executed the command but received a non-zero exit code.

Command: /usr/bin/sh seed.sh
Command Error: ${REFUSED} while
seeding

State: exit status 1
`)
  expect(classify(diagnostic).class).toBe('transient')
})
