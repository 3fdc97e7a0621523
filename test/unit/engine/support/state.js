import { CommandError } from '../../../../src/terraform/cli/cli.js'
import { parseState } from '../../../../src/terraform/state/state.js'
import { error, lockedOut, stateOf } from './results.js'
import { HOLDER } from './world.js'

/** How long a write waits for the lock. */
const LOCK_TIMEOUT_MS = 30_000

/** No replacement here creates before it destroys, so nothing is ever parked. */
const CHANGES = {
  copy(resource) {
    if (resource.state) throw new CommandError([error('Resource already managed by Terraform')])
    resource.import()
    resource.isUnvetted = true
  },
  drop: (resource) => resource.retire(),
  taint: (resource) => resource.taint(),
  untaint: (resource) => resource.untaint(),
  set: (resource, { values: { value } }) =>
    (resource.state = { ...resource.state, value, isEcho: undefined }),
}

function requireLock(world) {
  if (world.lock) throw new CommandError([lockedOut(world)])
}

/** A world's state, as a `StackState`. */
export function simulatedState(world, commands) {
  const write = (name, change) =>
    commands.short(name, (...args) => {
      if (world.lock) world.work(Math.min(world.lock.until - world.now, LOCK_TIMEOUT_MS))
      requireLock(world)
      if (world.outage) world.breaches.push('wrote to the backend while newer state was unsaved')
      return change(...args)
    })
  return {
    read: commands.short('pull', () => parseState(world.outage?.saved ?? stateOf(world))),
    changed() {},
    changedUnless() {},
    markUnsaved() {},
    othersWork: new Map(),

    readUnsaved: () => parseState(stateOf(world)),
    get unsavedFile() {
      return world.outage && 'errored.tfstate'
    },
    writeEntries: write('set', (changes) => {
      for (const change of changes) CHANGES[change.kind](world.at(change.address), change)
      return new Map()
    }),
    isEncrypted: () => false,
    pushUnsaved: commands.short('push', () => {
      world.pushes++
      if (world.now < world.outage?.until) throw new Error('connection reset by peer')
      requireLock(world)
      world.outage = undefined
    }),
  }
}

export function simulatedLock(world, commands) {
  return {
    try: commands.short('lock', () => requireLock(world)),
    release: commands.short('release', () => world.release()),
    ownHolder: () => HOLDER,
  }
}
