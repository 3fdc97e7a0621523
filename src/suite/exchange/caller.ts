// Which test made a call. Go does not tell child processes, so most of this is inferred.
import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { listProcesses, type Process } from '../../support/process-table.js'

export interface Caller {
  /** Finds the call again in the suite's output, where the test's name may stand beside it. */
  id: string
  /** The test's name, if the suite set TF_RECOVER_TEST. */
  test?: string
  /** The test's name, guessed from the name of the call's directory. */
  likelyTest?: string
  /** The last part of the import path, if a Go test has made the call. */
  goPackage?: string
  /** The test binary stops at its first failure. */
  failsFast?: boolean
}

/** The flags of Go, gotestsum and kitchen that end a run at its first failures. */
export const FAILS_FAST = /fail-?fast(?!=false)|--max-fails/

const GO_BINARY = /^(?:\S*\/)?([^\s/]+)\.test(?: |$)/
const GO_TEST = /^func (Test\w*)\(\w+ \*testing\.T\)/gm
/** `t.TempDir` and Terratest's copies are named with the test and a random number. */
const TEMPORARY = /^Test\S*\d$/
const RANDOM = /\d+$/
const LABEL = /\btf-recover: Reported as call ([\da-f]{8})\./

/** Call this when the call begins: the test's process may have ended before the call does. */
export function findCaller(directory: string, env: NodeJS.ProcessEnv, launcher: number): Caller {
  const id = randomBytes(4).toString('hex')
  const test = env.TF_RECOVER_TEST?.trim() || undefined
  const binary = goBinaryAbove(launcher, listProcesses())
  if (!binary) return { id, test }
  const likelyTest = testNamedIn(directory, () => testsOf(binary))
  const goPackage = GO_BINARY.exec(binary.command)?.[1]
  return { id, test, likelyTest, goPackage, failsFast: FAILS_FAST.test(binary.command) }
}

/** A line to print so that Go's output links the call to its test. Undefined if none is needed. */
export function callLabelOf({ id, test, goPackage }: Caller): string | undefined {
  return test === undefined && goPackage !== undefined ? `Reported as call ${id}.` : undefined
}

/** The call ID in a line that `callLabelOf` made, if this is one. */
export function labelledIn(text: string): string | undefined {
  return LABEL.exec(text)?.[1]
}

/**
 * Guesses the test from a temporary directory's name. `declared` lists the package's tests, to tell
 * digits in a test's name from the random suffix.
 */
export function testNamedIn(directory: string, declared: () => string[]): string | undefined {
  const folder = directory.split(path.sep).findLast((name) => TEMPORARY.test(name))
  if (folder === undefined) return undefined
  const tests = declared()
  if (tests.length === 0) return folder.replace(RANDOM, '')
  const starts = tests.filter((test) => folder.startsWith(test))
  const whole = starts.filter((test) => /^\d{1,10}$/.test(folder.slice(test.length)))
  if (whole.length > 0) return whole.length === 1 ? whole[0] : undefined
  const [parent] = starts.sort((a, b) => b.length - a.length)
  // Go leaves out the slash before a subtest's name when it names a directory.
  const subtest = folder.slice(parent?.length).replace(RANDOM, '')
  return parent && subtest ? `${parent}/${subtest}` : parent
}

function goBinaryAbove(pid: number, table: readonly Process[]): Process | undefined {
  const one = table.find((other) => other.pid === pid)
  if (!one || GO_BINARY.test(one.command)) return one
  return one.parent === pid ? undefined : goBinaryAbove(one.parent, table)
}

/** The tests declared in a test binary's working directory, which only Linux reveals. */
function testsOf({ pid }: Process): string[] {
  const directory = `/proc/${pid}/cwd`
  try {
    return readdirSync(directory)
      .filter((name) => name.endsWith('_test.go'))
      .flatMap((name) => [...readFileSync(path.join(directory, name), 'utf8').matchAll(GO_TEST)])
      .map(([, test = '']) => test)
  } catch {
    return []
  }
}
