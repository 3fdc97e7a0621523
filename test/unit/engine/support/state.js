import { CommandError } from '../../../../src/terraform/cli/cli.js'
import { parseState } from '../../../../src/terraform/state/state.js'
import { error, lockedOut, refusing, stateOf } from './results.js'
import { HOLDER } from './world.js'

/** How long a write waits for the lock. */
const LOCK_TIMEOUT_MS = 30_000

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
      change(...args)
    })
  const record = (address) => {
    const resource = world.at(address)
    if (resource.state) throw new CommandError([error('Resource already managed by Terraform')])
    resource.import()
    resource.isUnvetted = true
  }
  return {
    read: commands.short('pull', () => parseState(world.outage?.saved ?? stateOf(world))),
    changed() {},
    markUnsaved() {},
    othersWork: new Map(),
    // No replacement here creates before it destroys, so nothing is ever parked.
    ...refusing('edit', 'dropNullIdentities', 'unpark'),
    readUnsaved: () => parseState(stateOf(world)),
    get unsavedFile() {
      return world.outage && 'errored.tfstate'
    },
    import: write('import', ({ address }) => {
      if (!world.at(address).object)
        throw new CommandError([error('Cannot import non-existent remote object')])
      record(address)
    }),
    copyIn: write('set', (addresses, source) => {
      addresses.forEach(record)
      for (const { address, tainted } of parseState(source).instances) {
        if (tainted && addresses.includes(address)) world.at(address).taint()
      }
    }),
    retire: write('set', (fates) => {
      for (const [address, { current }] of fates) if (current) world.at(address).retire()
    }),
    forget: write('rm', (address) => world.at(address).forget()),
    taint: write('taint', (address) => world.at(address).taint()),
    untaint: write('untaint', (address) => world.at(address).untaint()),
    set: write('set', (edits) => {
      for (const [address, { value }] of edits) {
        const resource = world.at(address)
        resource.state = { ...resource.state, value, isEcho: undefined }
      }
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
