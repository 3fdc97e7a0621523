import { omit } from 'es-toolkit/object'
import { Backend, blockOf, stateText } from './backend.js'
import { causeOf } from './errors.js'
import { Judge } from './judge.js'
import { Provider } from './provider.js'
import { Resource } from './resource.js'
import { RunsJudge } from './runs-judge.js'

const IDLE = { action: 'no-op', type: { isStateOnly: true } }

/** All that exists in one case. Simulated Terraform and the real one drive the same world. */
export class World {
  resources = []
  /** Reads fail only once a write has. */
  hasFailed = false
  /** While it is set, no call and no provisioner has its fault. */
  isCalm = false
  /** Which run of a history is at work. */
  run = 0

  /** A `clock` that can `skip` is virtual. A real one is given a shorter second. */
  constructor(hostileCase, clock, secondMs = 1000) {
    const { resources, idle = 0, isDestroy = false, isFirstApply } = hostileCase
    Object.assign(this, { hostileCase, clock, secondMs, isDestroy, pace: clock.skip ? 1 : 0 })
    this.judge = hostileCase.runs ? new RunsJudge(this) : new Judge(this)
    for (const [index, spec] of [...resources, ...Array(idle).fill(IDLE)].entries()) {
      this.resources.push(new Resource(this, spec, index))
    }
    const served = this.resources.filter(({ nature }) => !nature.isStateOnly)
    this.providers = Object.fromEntries(served.map((one) => [one.type, new Provider(one)]))
    const blocks = this.#seed()
    const state = stateText({ lineage: 'ours', serial: 3, resources: blocks })
    this.backend = new Backend(this, isFirstApply && !blocks[0] ? '' : state, hostileCase)
  }

  get now() {
    return this.clock.now()
  }

  pass(seconds) {
    this.clock.skip?.(seconds * this.secondMs)
  }

  /** Takes work that yields its waits to its end, with nothing else happening meanwhile. */
  atOnce(work) {
    for (;;) {
      const { done, value } = work.next()
      if (done) return value
      this.pass(value)
    }
  }

  at(address) {
    return this.resources.find((one) => one.address === address)
  }

  /** Runs a provisioner. Returns its output, if it fails. */
  provision(resource, when) {
    const fault = this.isCalm ? undefined : resource.provisioners[when][resource.runs[when].length]
    this.judge.provisions(resource, when)
    resource.runs[when].push(!fault)
    this.hasFailed ||= Boolean(fault)
    return fault && causeOf(fault)
  }

  /** A resource's block of a state file, as an apply of these arguments leaves it. */
  blockFor(resource, values, more, object = resource.objects.at(-1)) {
    const { triggers_replace: value, ...saved } = omit(values, ['password_wo'])
    const provider = this.providers[resource.type]
    const blank = Object.keys(provider?.attributes ?? {}).map((name) => [name, null])
    const attributes = provider
      ? { ...Object.fromEntries(blank), ...provider.show(object, saved) }
      : { ...saved, input: null, output: null, triggers_replace: { value, type: 'string' } }
    return blockOf(resource.address, [{ schema_version: 0, attributes, ...more }])
  }

  #seed() {
    const ids = new Map()
    return this.resources.flatMap((resource) => {
      const values = resource.seed(ids.get(resource.parent))
      if (!values) return []
      ids.set(resource, values.id)
      return this.blockFor(resource, values, {
        status: resource.action === 'tainted' ? 'tainted' : undefined,
        dependencies: ids.has(resource.parent) ? [resource.parent.address] : undefined,
      })
    })
  }
}
