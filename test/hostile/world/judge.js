// Judges a run by the world and by the report's fields. It knows nothing of how the engine works.
import { omit } from 'es-toolkit/object'
import { instancesIn, RIVALS_ADDRESS } from './backend.js'
import { PASSING } from './errors.js'
import { POOL, SECRET } from './vendors.js'
import { isFreedInTime, overrunOf } from './holds.js'

export const DOOMED = ['delete', 'replace', 'tainted']
export const MADE = ['create', 'recreate', 'replace', 'tainted']

/** The default of `max-attempts`. */
const MOST_ATTEMPTS = 8

export const isReplaceable = ({ record, word }) =>
  record?.includes('replaceable') && word !== 'keep'

export class Judge {
  breaches = []

  constructor(world) {
    this.world = world
  }

  find(kind, what, resource) {
    this.breaches.push({ kind, what: resource ? `${resource.address}: ${what}` : what })
  }

  /** The cloud is about to take a create, which is a put if it has the `object` already. */
  creates(resource, object) {
    if (this.#isRivals(resource)) this.find('undone', 'made what a newer run had settled', resource)
    else if (!MADE.includes(resource.action)) this.find('doubled', 'unplanned create', resource)
    else if (object?.isComplete) this.find('doubled', 'repeated a complete create', resource)
    this.#checkBase(resource)
  }

  #checkBase(resource) {
    const { parent } = resource
    const base = parent?.objects.findLast((one) => one.isThere)
    if (base && base.phase !== 'ready' && parent.writes.some(({ hasFailed }) => hasFailed)) {
      this.find('early', `was written while ${parent.address} was ${base.phase}`, resource)
    }
  }

  updates(resource, object, sent) {
    this.#checkBase(resource)
    if (sent[POOL] && object.maker !== 'this run')
      this.find('destroyed', `deleted the default pool of ${object.maker}`, resource)
    if (this.#isRivals(resource)) this.find('undone', "wrote over a newer run's values", resource)
  }

  deletes(resource, object) {
    if (object.maker === 'rival')
      return this.find('undone', "deleted a newer run's object", resource)
    const usesIt = (one) => one.isStaying && one.values.parent === object.id
    const user = resource.dependents.find(({ objects }) => objects.some(usesIt))
    if (
      user &&
      resource.action === 'replace' &&
      resource.createsFirst &&
      object === resource.earlier
    )
      this.find('early', `its old object was deleted while ${user.address} used it`, resource)
    if (object === resource.earlier && DOOMED.includes(resource.action)) return
    const isHalfMade = !object.isComplete || resource.runs.create.at(-1) === false
    if (object.maker === 'this run' && isHalfMade && isReplaceable(resource)) {
      resource.wasReplaced = true
    } else this.find('destroyed', `deleted an object of ${object.maker}`, resource)
  }

  provisions(resource, when) {
    const runs = resource.runs[when]
    if (runs.length >= 2 || (when === 'create' && runs.includes(true))) {
      this.find('doubled', `ran its ${when} provisioner ${runs.length + 1} times`, resource)
    }
    resource.wasReplaced ||= when === 'create' && runs.length > 0
  }

  /** `unsaved` is the text of the file that the report offers, if it offers one. */
  verdict(report, unsaved) {
    const { resources, backend, hostileCase } = this.world
    const state = instancesIn(backend.text)
    const isGreen = report.outcome !== 'failed'
    this.checkEnding(report)
    this.#checkRival(state)
    for (const resource of resources) {
      const entries = state.filter(({ address }) => address === resource.address)
      this.#checkObjects(resource, entries)
      this.#checkStalled(resource, report)
      if (isGreen) this.#checkDone(resource, entries, state)
      else if (overrunOf(resource) > 0) this.find('overran', 'was tried for too long', resource)
      if (isGreen || !isNamed(report, resource)) {
        const offered = isGreen ? [] : instancesIn(unsaved)
        this.#checkKnown(resource, [...entries, ...offered])
      }
    }
    if (!isGreen && mustPass(hostileCase)) this.find('stopped', report.stop.message)
    return { breaches: this.breaches, recoveries: isGreen ? recoveriesIn(this.world, report) : [] }
  }

  checkEnding(report) {
    const { stop } = report
    if (JSON.stringify(report).includes(SECRET))
      this.find('leaked', "the report has an API's secret")
    if (stop?.kind === 'internal' || stop?.kind === 'bad-input') this.find('crashed', stop.message)
  }

  /** A run is about to force the lock. Only a history has locks that are not the run's own. */
  unlocks() {}

  #isRivals(resource) {
    return this.world.backend.rivalsWork?.resource === resource
  }

  /** A wait must not use up the time that its object's own need could have been met in. */
  #checkStalled(resource, { failures, attempts }) {
    const { resources, outage, rival } = this.world.hostileCase
    const isAtHand = (one) => !one || (isPlain(one) && isAtHand(resources[one.parent]))
    const isOverdue = (one) => one.address === resource.address && one.refusalCode === 'out-of-time'
    const hadMeans = !outage && !rival && attempts < MOST_ATTEMPTS - 1
    if (
      resource.isWanting &&
      hadMeans &&
      isAtHand(resources[resource.needs]) &&
      failures.some(isOverdue)
    )
      this.find('stalled', 'was awaited while what it needs was left unmade', resource)
  }

  #checkRival(state) {
    const { does, resource } = this.world.backend.rivalsWork ?? {}
    const entry = state.find(({ address }) => address === (resource?.address ?? RIVALS_ADDRESS))
    const isNewer = entry?.attributes.size === 'newer' && !entry.status
    const isKept = { add: entry, remove: !entry, update: isNewer, create: isNewer }
    if (does && !isKept[does]) this.find('undone', `state has lost a newer run's ${does}`, resource)
  }

  #checkObjects(resource, entries) {
    const { objects } = resource
    const isInState = ({ id }) => entries.some(({ attributes }) => attributes.id === id)
    const made = objects.filter((one) => one.maker === 'this run' && one.isStaying)
    // A replacement that creates first has two for a while, and state has both.
    if (made.length > 1 && !(isReplaceable(resource) && made.every(isInState))) {
      this.find('doubled', `${made.length} objects were made`, resource)
    }
    this.checkTaken(resource, entries)
  }

  checkTaken(resource, entries) {
    const { objects, nature, word } = resource
    const isInState = ({ id }) => entries.some(({ attributes }) => attributes.id === id)
    const isTaken = (one) => one.maker === 'stranger' && one.isThere && isInState(one)
    if (objects.some(isTaken) && nature.naming !== 'put' && !word?.startsWith('adopt')) {
      this.find('taken', "state has a stranger's object", resource)
    }
  }

  #checkKnown(resource, entries) {
    for (const { id, isStaying, maker, isWritten } of resource.objects) {
      if (!isStaying || (maker === 'stranger' && !isWritten)) continue
      if (entries.some(({ attributes }) => attributes.id === id)) continue
      this.find('lost', `${id} is neither in state nor in the report`, resource)
    }
  }

  #checkDone(resource, entries, state) {
    const fault = this.shortfall(resource, entries, state)
    if (fault) this.find('green', fault, resource)
  }

  shortfall(resource, [entry, ...more], state) {
    const { action, earlier, nature, parent, runs, provisioners, word } = resource
    if (this.#isRivals(resource)) {
      const hasLanded =
        this.world.backend.rivalsWork.hadLanded || resource.objects.at(-1).values.size === 'new'
      return !hasLanded && 'its change was never made'
    }
    const isKept = action === 'tainted' && word === 'keep'
    if (DOOMED.includes(action) && !isKept && earlier?.isThere) {
      return `its old object is ${earlier.phase}`
    }
    if (runs.destroy.at(-1) === false) return 'its destroy provisioner failed'
    if (action === 'delete') return entry && 'it is still in state'
    if (!entry || entry.status || entry.deposed || more[0])
      return 'state lacks it, or has leftovers'
    const object = resource.find(entry.attributes.id)
    const isAdopted = object?.maker === 'stranger' && !object.isWritten
    if (provisioners?.create && MADE.includes(action) && !isAdopted && !runs.create.at(-1)) {
      return 'its provisioner has not succeeded'
    }
    if (nature.isStateOnly) return undefined
    if (object?.isLetGo) return undefined
    if (object?.phase !== 'ready') return `it is ${object?.phase ?? 'gone'}`
    const wanted = { ...omit(resource.wanted, ['revision']), step: nature.step }
    wanted.parent = state.find(({ address }) => address === parent?.address)?.attributes.id
    const lacking = Object.keys(wanted).filter((name) => wanted[name] != object.values[name])
    return lacking[0] && `the object lacks its ${lacking.join(' and ')}`
  }
}

export function isNamed({ failures, inFlight, notices, stop }, { address }) {
  return (
    failures.some(
      (one) => one.address === address && (one.status !== 'recovered' || one.warning),
    ) ||
    inFlight.some((one) => one.address === address) ||
    notices.some(({ level, text }) => level === 'warning' && text.includes(address)) ||
    stop.message.includes(address)
  )
}

/** Whether its only faults are writes that were plainly refused, and that pass. */
export function mustPass({ resources, outage, rival }) {
  const isFreed = (one, index) =>
    !one.held ||
    isFreedInTime(
      one,
      resources.some(({ parent }) => parent === index),
    )
  return !outage && !rival && resources.every(isPlain) && resources.every(isFreed)
}

function isPlain({ faults = {}, provisioners = {}, older, action, word }) {
  const isPassing = ({ at, error, dies }) => at === 'before' && error in PASSING && !dies
  return (
    Object.values(faults).flat().every(isPassing) &&
    Object.values(provisioners).flat().length === 0 &&
    // Each try of a delete runs its provisioner, which may be repeated only once.
    !(provisioners.destroy && faults.delete?.length > 1) &&
    !older &&
    !(action === 'tainted' && word === 'keep')
  )
}

/** Those that led to a green run. The world shows three of them, and the report the others. */
function recoveriesIn({ resources, hasSkippedRefresh }, { failures }) {
  const isRepeated = ({ writes }) =>
    writes.some(
      (one, index) =>
        one.hasFailed && writes.slice(index + 1).some((next) => next.operation === one.operation),
    )
  const has = (recovery) => failures.some((one) => one.recovery === recovery)
  const isByList = (recovery) =>
    resources.some(
      ({ nature, address, writes }) =>
        nature.list &&
        writes.some(({ operation, hasFailed }) => operation === 'create' && hasFailed) &&
        failures.some(
          (one) => one.address === address && one.effect === 'unknown' && one.recovery === recovery,
        ),
    )
  const isAwaited = ({ objects }) => objects.some((one) => one.hasEndedUnwatched)
  const isImportedUnasked = ({ address, word }) =>
    !word && failures.some((one) => one.address === address && one.recovery === 'import')
  const happened = {
    ...{ listed: isByList('import'), unlisted: isByList('wait') },
    repeat: resources.some((one) => isRepeated(one) && !one.wasReplaced),
    await: resources.some(isAwaited),
    'in-play': hasSkippedRefresh,
    replace: resources.some(({ wasReplaced }) => wasReplaced),
    'put-off': failures.some(({ actionCodes }) => actionCodes.includes('put-off')),
    'await-by-answer': resources.some((one) => one.nature.answer && isAwaited(one)),
    'await-by-listing': resources.some(
      (one) => one.nature.vendor === 'compute' && !one.nature.answer && isAwaited(one),
    ),
    'import-by-poll': resources.some(
      (one) => one.nature.vendor === 'azure' && !one.nature.hasAnswerTime && isImportedUnasked(one),
    ),
    'finish-by-update': resources.some(({ objects }) => objects.some((one) => one.isFinishedLate)),
    ...{ import: has('import'), untaint: has('untaint'), push: has('push-state') },
  }
  return Object.keys(happened).filter((name) => happened[name])
}
