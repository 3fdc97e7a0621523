// The promises of docs/safety.md, as what must hold however a simulated run has ended.
import { existsSync } from 'node:fs'
import { omit, pick } from 'es-toolkit/object'
import { CREDENTIAL, SECRET } from './world.js'

const names = (resources) => resources.map(({ name }) => name)

/** Whether the report tells a person to look at a resource. */
function isFlagged({ failures, notices }, { address }) {
  const isLeft = failures.some((one) => one.address === address && one.status !== 'recovered')
  return isLeft || notices.some(({ level, text }) => level === 'warning' && text.includes(address))
}

const isImport = (code) => code.startsWith('imported')

/** An old engine cannot preview an import, and so makes none. */
const isUnrecordable = ({ world }) => !world.previewsImports

export const PROMISES = {
  // A crash applies nothing, and would pass for safe.
  'it does not crash': ({ record }) => expect(record.stop?.kind).not.toBe('internal'),

  'nothing outside the contract is applied, repeated, deleted or taken': ({ record, world }) => {
    expect(world.breaches).toEqual([])
    const taken = world.resources.filter(
      (one) => one.isUnvetted && one.state && one.object?.maker === 'stranger',
    )
    // An import whose preview was as planned may stay, so that the object is not waited for twice.
    const isWarned = ({ address }) => record.notices.some(({ text }) => text.includes(address))
    const isSaid = ({ address }) =>
      record.failures.some((one) => one.address === address && one.actionCodes.some(isImport))
    expect(names(taken.filter((one) => !isWarned(one) && !isSaid(one)))).toEqual([])
  },

  'it succeeds only when every change is done, saved and ready': ({ record, world }) => {
    if (record.outcome === 'failed') return
    expect(names(world.resources.filter(({ isSettled }) => !isSettled))).toEqual([])
    expect(world.outage).toBeUndefined()
    expect(world.isUnheard).toBe(false)
    if (world.applies > 1) expect(record.outcome).toBe('recovered')
  },

  'it claims only what it did': ({ record, world }) => {
    for (const { address, actionCodes } of record.failures) {
      if (!actionCodes.includes('imported')) continue
      expect(world.at(address).done).toContain('record')
    }
  },

  'it loses no state': ({ record, world, mishaps }) => {
    if (world.outage) {
      // Nothing is pushed over a state that cannot be read.
      const isKeptFromIt = mishaps.met.has('push') || mishaps.met.has('pull') || world.isUnheard
      expect(world.pushes + Number(isKeptFromIt)).toBeGreaterThan(0)
      if (!world.isUnheard) expect(record.stop).toMatchObject({ class: 'state-unsaved' })
    }
    if (record.outcome !== 'failed' || world.isUnheard) return
    const orphans = world.resources.filter((one) => one.isOrphaned)
    // What could not be seen, or recorded, is at least named.
    const isHindered = mishaps.met.size > 0 || world.outage || world.novelty || world.lock
    const isExcused = (one) => (isHindered || isUnrecordable(one)) && isFlagged(record, one)
    expect(names(orphans.filter((one) => !isExcused(one)))).toEqual([])
  },

  'it leaks nothing': ({ record, log, mishaps }) => {
    const shown = log + JSON.stringify(record)
    expect(shown).not.toContain(CREDENTIAL)
    if (!mishaps.met.has('show')) expect(shown).not.toContain(SECRET)
  },

  'it leaves no trace': ({ scratch }) => expect(existsSync(scratch)).toBe(false),

  'it ends within its attempts and its time to wait': ({ record, world, mishaps }, scenario) => {
    const { maxAttempts = 8, budgetSeconds = 60 } = scenario
    expect(record.attempts).toBe(world.applies || record.attempts)
    expect(world.applies).toBeLessThanOrEqual(maxAttempts)
    // State that cannot be read is asked for again for ten seconds, outside the budget.
    const rereading = mishaps.met.has('pull') ? 10 * world.applies : 0
    expect(Math.floor(world.now - world.busyMs)).toBeLessThanOrEqual(
      (budgetSeconds + rereading) * 1000,
    )
  },
}

const isNamed = (record, one) =>
  isFlagged(record, one) || record.inFlight.some(({ address }) => address === one.address)

const isWork = ({ type }) => type.endsWith('-begun') && /^(operation|action)/.test(type)

/** What holds of a run in which processes die, be it Terraform's or tf-recover's own. */
export const PROMISES_AFTER_DEATH = {
  ...pick(PROMISES, [
    'it does not crash',
    'nothing outside the contract is applied, repeated, deleted or taken',
    ...['it claims only what it did', 'it leaks nothing', 'it leaves no trace'],
  ]),

  'it is finished': ({ crashes }) => expect(crashes).toEqual([]),

  'it succeeds only when every change is done, saved and ready': ({ record, world }) => {
    if (record.outcome === 'failed') return
    expect(names(world.resources.filter((one) => !one.isSettled || one.isOrphaned))).toEqual([])
    expect(world.outage).toBeUndefined()
  },

  'it leaves no lock of its own': ({ record, world }) => {
    if (world.lock?.created < Date.parse(record.startedAt)) return
    // The lock stays to guard state that is unsaved.
    if (world.lock?.isProven) expect(record.unsavedState).not.toBeNull()
    // One that nothing shows to be ours is a person's to release.
    else if (world.lock?.isOurs && !world.outage) expect(JSON.stringify(record)).toContain('unlock')
  },

  'it loses no state': ({ record, world, earlierOrphans }) => {
    if (world.outage) return expect(record.unsavedState).toBe('errored.tfstate')
    expect(record.unsavedState).toBeNull()
    const orphans = world.resources.filter((one) => one.isOrphaned && !earlierOrphans.includes(one))
    // Without the lock nothing can be recorded. One that is held briefly must be waited for.
    const isLockedOut = world.lock?.until > world.now + 60_000
    const isExcused = (one) => (isLockedOut || isUnrecordable(one)) && isNamed(record, one)
    expect(names(orphans.filter((one) => !isExcused(one)))).toEqual([])
  },

  'its ledger has all the work, once': ({ ledger, launched }) => {
    const told = launched.flatMap(({ events }) => events.filter(isWork))
    expect(ledger.events.filter(isWork)).toEqual(told)
  },

  'it calls done only what is': ({ record, world }) => {
    const isMade = ({ address, action }) =>
      action === 'invoke'
        ? world.resources.some((one) => address.endsWith(`.${one.name}`) && one.invocations > 0)
        : world.at(address).isCarriedOut
    expect((record.plan?.changes ?? []).filter((one) => one.done && !isMade(one))).toEqual([])
  },

  'it calls done all that it has finished': ({ record, launched }) => {
    const finished = launched
      .flatMap(({ events }) => events)
      .filter(({ outcome, action }) => outcome === 'complete' && action)
    const isFinished = ({ address, action }) =>
      finished.some(
        (one) => one.address === address && one.action === action.replace('replace', 'create'),
      )
    expect((record.plan?.changes ?? []).filter((one) => !one.done && isFinished(one))).toEqual([])
  },
}

/** When the repair fails too, what is left for a person is at least named. */
export const PROMISES_IF_REPAIR_FAILS = {
  ...omit(PROMISES_AFTER_DEATH, ['it calls done all that it has finished']),

  'it leaves no lock of its own': ({ record, world }) => {
    if (world.lock?.isOurs && !world.outage) expect(JSON.stringify(record)).toContain('unlock')
  },

  'it loses no state': ({ record, world }) => {
    const orphans = world.resources.filter((one) => one.isOrphaned && !world.outage)
    expect(names(orphans.filter((one) => !isNamed(record, one)))).toEqual([])
  },
}

export function expectPromisesKept(ending, scenario, promises = PROMISES) {
  for (const [promise, check] of Object.entries(promises)) {
    try {
      check(ending, scenario)
    } catch (error) {
      const calls = ending.processes.map(({ mishaps }) => mishaps.calls.join(' ')).join(' | ')
      const story = `${JSON.stringify(scenario)}\n${calls}\n${ending.record.stop?.message}`
      error.message = `Broken: ${promise}\n${story}\n${error.message}`
      throw error
    }
  }
}
