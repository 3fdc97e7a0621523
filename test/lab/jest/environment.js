import { setTimeout } from 'node:timers/promises'
import vm from 'node:vm'
import { TestEnvironment } from 'jest-environment-node'
import '../optimize-later.js'

/** Octokit still waits out its retries of a request that was aborted, which takes five seconds. */
const CLOSING_MS = 20_000

/**
 * Jest's own environment, on an ordinary global object. Jest's is a proxy behind an interceptor, so
 * that each mention of `Math`, `Object` or `undefined` in a test leaves JavaScript and comes back.
 */
export default class Environment extends TestEnvironment {
  constructor(...args) {
    const { createContext } = vm
    vm.createContext = () => createContext(vm.constants?.DONT_CONTEXTIFY)
    try {
      super(...args)
    } finally {
      vm.createContext = createContext
    }
    this.file = args[1].testPath
  }

  async setup() {
    await super.setup()
    // Node opens each of these on its first use, which is not a test's doing.
    for (const stream of [process.stdout, process.stderr]) stream.write('')
    this.openBefore = process.getActiveResourcesInfo()
  }

  /** What a file leaves open keeps its worker alive, though only the last files would show that. */
  async teardown() {
    await super.teardown()
    if (!this.openBefore) return
    const deadline = Date.now() + CLOSING_MS
    for (let left; (left = openedSince(this.openBefore)).length > 0; await setTimeout(5)) {
      if (Date.now() < deadline) continue
      const advice =
        'Close each in `onCleanUp`. To find them, run the file with --detectOpenHandles.'
      console.warn(`${this.file} has left open: ${left.join(', ')}. ${advice}`)
      return
    }
  }
}

/** The kinds of the timers, sockets and children that now keep Node alive, and did not `before`. */
function openedSince(before) {
  const now = process.getActiveResourcesInfo()
  for (const kind of before) if (now.includes(kind)) now.splice(now.indexOf(kind), 1)
  return now
}
