import { isCreateOf, uidOf } from './cluster.js'

const POLL_MS = 10

/**
 * Gives the emulator, which does everything at once, a slow cluster. Each one that `fault.affects`
 * is shown in `fault.status`, until `length` seconds after the first create call that meets it. Then
 * `fault.clear` is called, if there is one. It knows nothing of the contender.
 */
export function startController(aws, { name }, fault, length) {
  const timers = new Map()
  const cleared = new Set()
  let failure

  const isAffected = (uid) => fault?.affects(uid) && !cleared.has(uid)

  async function clear(uid) {
    try {
      await fault.clear?.(aws, name)
      cleared.add(uid)
    } catch (error) {
      failure ??= new Error(`The stand-in controller of ${name} failed: ${error.message}`)
    }
  }

  function look() {
    const uid = uidOf(aws, name)
    if (isAffected(uid) && !timers.has(uid) && aws.calls(isCreateOf(name)).length > 0) {
      timers.set(uid, setTimeout(clear, length * 1000, uid))
    }
  }

  // It outlasts `stop`, so that the cluster is judged as the contender left it.
  const isSlowRead = ({ operation }) =>
    operation === `GET /clusters/${name}` && isAffected(uidOf(aws, name))
  if (fault) aws.rewrite(isSlowRead, '"ACTIVE"', `"${fault.status}"`)
  const poll = setInterval(look, POLL_MS)

  return {
    /** Gives the UID of every cluster that the contender made. */
    stop() {
      clearInterval(poll)
      timers.forEach(clearTimeout)
      if (failure) throw failure
      return { uids: Array.from({ length: uidOf(aws, name) }, (_, index) => index + 1) }
    },
  }
}
