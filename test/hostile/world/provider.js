// A resource type's provider, in the form that `startProvider` serves. It hides much, and never lies.
import { omit, pick, pickBy } from 'es-toolkit/object'
import { crash, errorOf } from './errors.js'

export const STATUSES = {
  plain: {
    ...{ creating: 'CREATING', updating: 'UPDATING', deleting: 'DELETING' },
    ...{ ready: 'ACTIVE', failed: 'FAILED' },
  },
  odd: { creating: 'COLD', updating: 'TEPID', deleting: 'ASHES', ready: 'HOT', failed: 'CRACKED' },
}

const READ_BACK = ['name', 'size', 'zone', 'parent', 'label']
const UPDATED = ['size', 'parent', 'label', 'note']
const WAIT_SECONDS = 60

function attributesOf({ status, hasBirthTime, note, label, purge, password }) {
  return {
    ...{ name: { required: true, replaces: true }, size: {}, zone: { replaces: true }, parent: {} },
    ...(note && { note: {} }),
    ...(label && { label: {} }),
    ...(purge && { purge: { type: 'bool' } }),
    ...(password && { password_wo: { writeOnly: true }, password: { sensitive: true } }),
    ...(password && { revision: {} }),
    ...(status && { status: { computed: true } }),
    ...(hasBirthTime && { created_at: { computed: true } }),
  }
}

export class Provider {
  /** Terraform lets it, as it does the older SDK, return other values than it had planned. */
  isLegacy = true

  constructor(resource) {
    const { world, nature } = resource
    Object.assign(this, { resource, world, nature, attributes: attributesOf(nature) })
    if (nature.hasTimeouts) this.attributes.timeouts = { block: ['create', 'update', 'delete'] }
    if (nature.hasIdentity) this.identity = nature.naming ? 'name' : 'id'
  }

  create = (values, { written }) => {
    const { resource, nature, world } = this
    const call = this.#call('create', values.name)
    call.reach('before')
    const all = { ...values, ...written, step: nature.step }
    const [first, late] = [omit, pick].map((part) => part(all, resource.lateArguments))
    let object = nature.naming && resource.find(values.name)
    if (object?.phase === 'deleting') call.refuse('leaving')
    if (object && nature.naming === 'unique') call.refuse('exists')
    world.judge.creates(resource, object)
    object ||= resource.make('this run', first, call.fault.unseenFor)
    object.isWritten = true
    object.begin('creating', first, call.progress)
    call.reach('after')
    if (nature.savesIdEarly) call.state = { ...values, id: object.id }
    call.reach('poll')
    this.#finish(call, object, late)
    object.isComplete = true
    return this.show(object, values)
  }

  update = (values, { prior, written }) => {
    const { resource, nature, world } = this
    const call = this.#call('update', prior.id)
    if (nature.echoes) call.state = values
    const sent = pickBy(pick(values, UPDATED), (value, name) => value !== (prior[name] ?? null))
    if (values.revision !== prior.revision) sent.password_wo = written.password_wo
    const [first, late] = [omit, pick].map((part) => part(sent, resource.lateArguments))
    call.reach('before')
    const object = resource.find(prior.id)
    if (!object) throw new Error(`updating Thing (${prior.id}): 404 Not Found`)
    if (object.phase.endsWith('ing')) call.refuse('busy')
    world.judge.updates(resource, object)
    object.begin('updating', first, call.progress)
    call.reach('after')
    call.reach('poll')
    this.#finish(call, object, late)
    return this.show(object, values)
  }

  delete = ({ id }) => {
    const call = this.#call('delete', id)
    call.reach('before')
    const object = this.resource.find(id)
    if (object) this.world.judge.deletes(this.resource, object)
    object?.begin('deleting', {}, call.progress)
    for (const stage of ['after', 'poll', 'read-back']) call.reach(stage)
  }

  read = (state) => {
    const fault = this.world.hasFailed ? this.resource.faults.read?.shift() : undefined
    if (fault?.error) throw errorOf('read', `Thing (${state.id})`, fault)
    const object = this.resource.find(state.id)
    return object?.isVisible ? this.show(object, state) : null
  }

  import = (id) => {
    if (!this.nature.hasNoImport) return { id, [this.identity ?? 'id']: id }
    throw new Error(`resource ${this.resource.type} doesn't support import`)
  }

  #finish(call, object, late) {
    call.reach('late')
    // The wait has seen the operation end.
    if (object.phase === 'ready') Object.assign(object.values, late)
    call.reach('read-back')
  }

  show(object, state) {
    const { status, hasBirthTime, showsWanted, password, showsPassword } = this.nature
    const { phase, id, born } = object
    const values = { ...object.values, ...(showsWanted && object.asked) }
    const names = READ_BACK.filter((name) => name in this.attributes)
    return {
      ...state,
      ...Object.fromEntries(names.map((name) => [name, values[name] ?? null])),
      ...(password && { password: showsPassword && !state.revision ? values.password_wo : null }),
      ...(status && { status: STATUSES[status][phase] ?? null }),
      ...(hasBirthTime && { created_at: new Date(born).toISOString().replace(/\.\d+/, '') }),
      id,
    }
  }

  /** One write with the calls that follow it. It fails when it reaches the stage of its fault. */
  #call(operation, name) {
    const { resource, world } = this
    const fault = resource.faults[operation]?.shift() ?? {}
    const write = { operation }
    resource.writes.push(write)
    const fail = (how) => {
      write.hasFailed = world.hasFailed = true
      if (how.error === 'overdue') world.pass(WAIT_SECONDS)
      // Only a create that leaves its object in state need not say that a later call failed.
      const isBare = how.isBare && operation === 'create' && call.state !== undefined
      if (how.dies === 'provider') throw crash()
      const error = errorOf(operation, `Thing (${name})`, how, isBare)
      throw Object.assign(error, { state: call.state, kills: how.dies === 'terraform' })
    }
    const lag = fault.lag && fault.lag + (fault.error === 'overdue' ? WAIT_SECONDS * world.pace : 0)
    const call = {
      fault,
      progress: ['after', 'poll'].includes(fault.at) ? { lag, ends: fault.ends } : undefined,
      reach: (stage) => fault.at === stage && fail(fault),
      refuse: (error) => fail({ error, wording: this.nature.wording }),
    }
    return call
  }
}
