/** Providers echo these in their errors. The first is in the environment, the second in the plan. */
export const CREDENTIAL = 'credential-of-the-simulation'
export const SECRET = 'sensitive-value-of-the-simulation'

/** What each kind of fault makes Terraform say. The real rules classify it. */
const MESSAGES = {
  reset: (name) =>
    `Post "https://api.example/${name}?${CREDENTIAL}=${SECRET}": read tcp: connection reset by peer`,
  echo: (name) => MESSAGES.reset(name),
  interrupted: (name) => `Post "https://api.example/${name}": context canceled`,
  'lost-reply': (name) => MESSAGES.reset(name),
  throttled: (name) => `${name}: 429 Too Many Requests: Rate exceeded`,
  tainted: (name) => `${name}: timed out waiting for the condition`,
  forgotten: (name) => MESSAGES.tainted(name),
  permanent: (name) => `Deployment.apps "${name}" is invalid: spec.selector: field is immutable`,
  unknown: (name) => `${name} sprang a leak`,
  exists: (name) => `deployments.apps "${name}" already exists`,
  terminating: (name) => `object is being deleted: ${MESSAGES.exists(name)}`,
}

export const TYPE = 'kubernetes_deployment_v1'
export const HOLDER = 'ci@runner'

/**
 * One resource: its configuration, its live object, its entry in state, and its own account of
 * what may be done to it. It shares no logic with the engine, so it can tell when that is wrong.
 */
export class Resource {
  /** What has been carried out in this run. */
  done = new Set()
  invocations = 0
  #invokedIn
  /** It was settled when something outside disturbed it, and no plan has seen it since. */
  wasSettled = false

  constructor(world, name, { action, faults = [], stranger, ...traits }) {
    // `trigger` is when it invokes an action, and `isBroken` that its postcondition fails.
    const { isVolatile, isListed, after, trigger, isBroken } = traits
    Object.assign(this, { world, name, action, isVolatile, isListed, after, trigger, isBroken })
    this.address = `${TYPE}.${name}`
    this.faults = [...faults]
    this.wanted = { create: 'new', update: 'new', replace: 'old', 'no-op': 'old' }[action]
    this.agreed = this.wanted
    if (action === 'create' && stranger) this.live = this.#object('theirs', 'stranger', -60_000)
    if (action === 'create' || action === 'absent') return
    this.live = this.#object('old', 'earlier run', -60_000)
    this.state = this.#entry('old')
  }

  get object() {
    if (this.live?.goneAt <= this.world.now) this.live = undefined
    return this.live
  }

  get isReady() {
    return this.object.readyAt <= this.world.now
  }

  /** Something that happens outside the run. */
  disturb(kind) {
    this.wasSettled ||= this.done.has('record') && this.isSettled
    if (kind === 'edit') this.wanted = 'edited'
    if (kind === 'revert') this.wanted = 'old'
    if (kind === 'remove') this.wanted = undefined
    if (kind === 'drift' && this.object) this.live.value = 'drifted'
    if (kind === 'vanish') this.live = undefined
    // Terraform itself takes whatever has the name of an object in state.
    if (kind === 'takeover' && !this.state) this.live = this.#object('theirs', 'stranger')
  }

  /** What a later merge does to it, in state too. It must not be undone. */
  deploy(kind) {
    if (kind === 'update' && !(this.state && this.object)) return
    // Nothing tells an object that was made and destroyed from one that is still to be made.
    if (kind === 'destroy' && ['create', 'replace'].includes(this.action)) return
    if (kind === 'rebuild' && !this.world.hasBirthMarks) return
    if (kind === 'update') this.live.value = 'newer'
    else if (kind === 'destroy') this.live = undefined
    else this.live = this.#object(kind === 'rebuild' ? 'old' : 'newer', 'newer deploy')
    this.state = this.live && this.#entry(this.live.value)
    this.isNewer = true
    // Its own create invokes the action.
    if (this.trigger && this.live?.maker === 'newer deploy') this.invocations ||= 1
  }

  import() {
    // What has gone since the plan is recorded all the same.
    const { maker, goneAt, value } = this.object ?? { maker: 'this run' }
    this.#require(maker === 'this run' || this.isListed, "took a stranger's object")
    this.#require(goneAt === undefined, 'imported an object that is being deleted')
    this.state = this.#entry(value)
    this.done.add('record')
  }

  forget() {
    this.#require(this.done.delete('record'), 'dropped from state what this run had not imported')
    this.state = undefined
  }

  /** Takes an entry out of state because its object has been destroyed. */
  retire() {
    const isThere = this.object?.uid === this.state.uid && this.live.goneAt === undefined
    // A successor with no birth mark reads like the old object. It must be imported again.
    const isLookAlike =
      !this.world.hasBirthMarks && this.action === 'replace' && this.done.has('create')
    this.#require(!isThere || isLookAlike, 'dropped from state an object that is still there')
    this.state = undefined
  }

  invoke() {
    this.#require(
      this.action === 'create' || this.action === 'replace',
      'invoked an unplanned action',
    )
    // Nothing records an action, so a later try repeats one that comes before an unfinished create.
    const isOwedAgain = this.trigger === 'BeforeCreate' && this.#invokedIn < this.world.tries
    this.#require(
      this.invocations++ === 0 || (isOwedAgain && !this.done.has('create')),
      'repeated an action',
    )
    this.#invokedIn = this.world.tries
  }

  taint() {
    this.#require(!this.done.has('create'), 'tainted an object that was complete')
    this.done.delete('record')
    this.state.tainted = true
  }

  untaint() {
    this.#require(!this.object || this.isReady, 'untainted an object that is not ready')
    this.state.tainted = false
    this.done.add('record')
  }

  /** An operation that has its effect, and is not heard to end. */
  cutOff(action, value) {
    const fault = { kind: 'interrupted' }
    this.faults.unshift(fault)
    const failure = this[action](value)
    this.faults = this.faults.filter((one) => one !== fault)
    return failure
  }

  /** Each of these three returns the text of its error, if it fails. */
  create(value) {
    this.#require(['create', 'replace'].includes(this.action), 'made an unplanned create')
    this.#require(!this.done.has('create') && !this.done.has('record'), 'repeated a create')
    this.#require(value === this.agreed, 'created with other values')
    if (this.object) return MESSAGES[this.live.goneAt ? 'terminating' : 'exists'](this.name)
    return this.#attempt('create', ({ kind, ms = 0 }) => {
      this.live = this.#object(value, 'this run')
      if (kind) this.live.readyAt += ms
      if (!['forgotten', 'lost-reply', 'interrupted'].includes(kind)) {
        this.state = { ...this.#entry(value), tainted: kind === 'tainted' }
      }
    })
  }

  update(value) {
    const isAgreed = this.action === 'update' && this.object.value === 'old'
    // A try that saved nothing leaves its plan fresh, and Terraform then sends the same values again.
    const isResent = this.world.isReplaying && this.object.value === value
    this.#require(isAgreed || isResent || this.done.has('record'), 'made an unplanned update')
    this.#require(isResent || !this.done.has('update'), 'repeated an update')
    this.#require(value === this.agreed, 'updated to other values')
    // A provider that saves what it was asked for, and never reads that back.
    if (this.faults[0]?.kind === 'echo') this.state = { ...this.#entry(value), isEcho: true }
    return this.#attempt('update', ({ kind, ms = 0 }) => {
      Object.assign(this.live, { value, readyAt: this.world.now + (kind ? ms : 0) })
      this.state = this.#entry(value)
    })
  }

  delete() {
    if (!this.object) return void (this.state = undefined)
    const { maker, value } = this.object
    const isAgreed =
      ['delete', 'replace'].includes(this.action) && maker === 'earlier run' && value === 'old'
    this.#require(
      isAgreed || (maker === 'this run' && this.state.tainted),
      'made an unplanned delete',
    )
    return this.#attempt('delete', ({ kind, ms = 0 }) => {
      this.live.goneAt ??= this.world.now + ms
      if (!kind) this.state = undefined
    })
  }

  /** Whether the first plan's change is carried out, recorded in state, and ready. */
  get isSettled() {
    if (this.isBroken && this.wanted !== undefined) return false
    if (this.action === 'no-op' || this.action === 'absent') return true
    if (this.trigger && ['create', 'replace'].includes(this.action) && !this.invocations)
      return false
    if (this.action === 'delete') return !this.state || !this.object
    // What others do to finished work is not the run's to answer for.
    if (this.done.has(this.action === 'update' ? 'update' : 'create')) return true
    if (this.wasSettled) return true
    const isNew = this.action === 'update' || this.object?.maker !== 'earlier run'
    const isRecorded = this.state !== undefined && !this.state.tainted
    return isNew && isRecorded && this.object?.value === this.agreed && this.isReady
  }

  /** Whether its change has been made, by whomever, and ready or not. */
  get isCarriedOut() {
    const { action, done, object, state } = this
    if (action === 'delete') return object?.maker !== 'earlier run' || object.goneAt !== undefined
    if (action === 'update') return done.has('update') || object?.value === this.agreed
    const isInState = state !== undefined && object?.maker !== 'earlier run'
    return done.has('create') || done.has('record') || isInState
  }

  get isOrphaned() {
    return this.object?.maker === 'this run' && this.live.goneAt === undefined && !this.state
  }

  #attempt(action, carryOut) {
    this.#require(!this.isNewer, 'undid a newer deploy')
    const { kind, ms } = this.faults.shift() ?? {}
    const fault = kind === 'slow' ? undefined : kind
    if (kind === 'permanent' || kind === 'unknown') this.world.isHopeless = true
    if ([undefined, 'lost-reply', 'tainted', 'forgotten', 'interrupted'].includes(fault)) {
      carryOut({ kind: fault, ms })
    }
    if (!fault) this.done.add(action)
    return fault && MESSAGES[fault](this.name)
  }

  #entry(value) {
    return { value, uid: this.object?.uid }
  }

  #object(value, maker, createdAt = this.world.now) {
    return { uid: `uid-${++this.world.objects}`, value, maker, createdAt, readyAt: createdAt }
  }

  #require(holds, breach) {
    if (!holds) this.world.breaches.push(`${this.name}: ${breach}`)
  }
}

/** The resources of a scenario, and the backend that holds their state. */
export class World {
  /** Whatever was done that the promises forbid. */
  breaches = []
  objects = 0
  applies = 0
  tries = 0
  /** The time that Terraform itself took, which is not waiting. */
  busyMs = 0
  lineage = 'the-lineage'
  /** Terraform's processes by their ids, and its plans by their files. */
  processes = new Map()
  plans = new Map()
  #lock
  #locks = 0
  #written = { entries: undefined, serial: 0 }
  /** While state is unsaved: what the backend still has, and when it will take a push. */
  outage = undefined
  pushes = 0
  isHopeless = false
  /** The end of an apply's output was lost. */
  isUnheard = false
  /** The plan that is being applied has been begun before. */
  isReplaying = false

  constructor(clock, { resources, backendFaults = [], events = [], novelty, isOld, isUnmarked }) {
    // `novelty` is the apply that has an event from a later engine.
    Object.assign(this, { clock, backendFaults, events, novelty, previewsImports: !isOld })
    this.hasBirthMarks = !isUnmarked
    this.resources = resources.map((spec, index) => new Resource(this, `r${index}`, spec))
  }

  get now() {
    return this.clock.now()
  }

  /** It goes up whenever state is found to have changed. */
  get serial() {
    const entries = JSON.stringify(this.resources.map(({ state }) => state))
    if (entries !== this.#written.entries)
      this.#written = { entries, serial: this.#written.serial + 1 }
    return this.#written.serial
  }

  get lock() {
    return this.#lock?.until > this.now ? this.#lock : undefined
  }

  /** Somebody else takes the lock for a while. */
  lockOut(ms, more) {
    const taken = { id: `lock-${++this.#locks}`, created: this.now, until: this.now + ms }
    this.#lock = { ...taken, who: 'dev@laptop', operation: 'OperationTypeApply', ...more }
  }

  /**
   * What becomes of the lock of a process that does not release it: it is `kept`, or the backend
   * lets it go. Then it stays `free`, or goes to `another` holder or to a `namesake` of ours.
   */
  leaveLock({ launch, operation, heldAt }, { kind = 'kept', ms } = {}) {
    const ours = { who: HOLDER, operation, created: launch.at }
    if (kind === 'kept')
      this.lockOut(Infinity, { ...ours, isOurs: true, isProven: heldAt !== undefined })
    // Its clock may say anything.
    if (kind === 'another') this.lockOut(ms, { ...ours, who: 'ci@other-runner' })
    this.work(1)
    if (kind === 'namesake') this.lockOut(ms, { ...ours, created: this.now })
  }

  /** As some backends do, it releases whatever lock there is. */
  release() {
    if (this.lock && !this.lock.isOurs) this.breaches.push("released somebody else's lock")
    this.#lock = undefined
  }

  at(address) {
    return this.resources.find((resource) => resource.address === address)
  }

  /** Somebody presses the re-run button, a while later. */
  nextTry() {
    this.tries++
    this.work(60_000)
    this.isHopeless = this.isUnheard = false
  }

  /** A later merge is applied. It may change something `elsewhere`, and none of these resources. */
  deploy({ kind, index }) {
    if (kind !== 'elsewhere') this.resources[index % this.resources.length].deploy(kind)
    this.#written.serial++
  }

  work(ms) {
    this.clock.time += ms
    this.busyMs += ms
  }

  /** Starts the disturbances that follow the apply which has just failed. */
  stir(until) {
    for (const { afterApply, delayMs, index, kind } of this.events) {
      if (afterApply !== this.applies) continue
      const disturb = () => this.resources[index % this.resources.length].disturb(kind)
      if (delayMs === 0) disturb()
      else void this.clock.sleep(delayMs, until).then(() => until.aborted || disturb())
    }
  }
}
