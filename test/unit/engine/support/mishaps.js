/** The runner cancels a job that has run this long. */
const JOB_LIMIT_MS = 6 * 3_600_000

/**
 * What goes wrong with the calls that the engine makes to Terraform and to a platform. A mishap
 * picks its call by `call`, the name, and `nth`; or, with no name, by its place among all calls.
 *
 * - `fail`, `fail-late`: it fails before, or after, it has had its effect.
 * - `hang`: it does not answer until it is given up on.
 * - `cancel`: the run is cancelled as it starts.
 *
 * One that `lasts` meets every later call of that name too.
 */
export class Mishaps {
  /** The names of the calls so far, and of those that have met a mishap. */
  calls = []
  met = new Set()
  #lasting = new Map()

  constructor(world, cancel, { mishaps = [], interruptAfter = 0 }) {
    Object.assign(this, { world, cancel, mishaps, interruptAfter })
  }

  /** Resolves to how the call is to fail, if it is. A hang ends after `limitMs` or on `signal`. */
  async meet(name, limitMs, signal) {
    const { world } = this
    this.calls.push(name)
    const isDue = ({ call, nth }) =>
      (call ?? name) === name && this.calls.filter((one) => one === (call ?? one)).length === nth
    const mishap = this.#lasting.get(name) ?? this.mishaps.find(isDue)
    if (!mishap) return undefined
    this.met.add(name)
    if (mishap.lasts) this.#lasting.set(name, mishap)
    if (mishap.kind === 'cancel') return this.cancel()
    if (mishap.kind !== 'hang') return mishap.kind
    const started = world.now
    await world.clock.sleep(Math.min(limitMs, JOB_LIMIT_MS), signal)
    if (limitMs > JOB_LIMIT_MS) this.cancel()
    world.busyMs += world.now - started
    return 'fail'
  }
}
