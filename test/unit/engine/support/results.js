import { TYPE } from './world.js'

export const error = (summary, address) => ({ severity: 'error', summary, detail: '', address })
export const KILLED = error('The apply command was killed')
export const STALE = error('Saved plan is stale')
export const UNLOCK_FAILED = error('Error releasing the state lock')
export const UNSAVED = error('Failed to persist state to backend')

export const result = (errors, more) => ({
  exit: errors.length > 0 ? 1 : 0,
  errors,
  withheld: errors.map((diagnostic) => {
    const message = diagnostic.summary
    return { type: 'diagnostic', diagnostic, message, raw: JSON.stringify({ message }) }
  }),
  ...more,
})

export function lockedOut({ lock: { id, who, operation, created } }) {
  const time = new Date(created).toISOString().replace('T', ' ').replace('Z', ' +0000 UTC')
  const info = [`ID: ${id}`, `Operation: ${operation}`, `Who: ${who}`, `Created: ${time}`]
  return {
    ...error('Error acquiring the state lock'),
    detail: `Error message: resource temporarily unavailable\nLock Info:\n  ${info.join('\n  ')}`,
  }
}

/** The attributes of an object, or of its entry in state. */
export function valuesOf({ name, world, isVolatile }, { value, uid }) {
  const stamp = isVolatile && { stamp: `the time of ${uid}` }
  return { id: name, metadata: [{ name }], value, ...stamp, ...(world.hasBirthMarks && { uid }) }
}

/** The text of a state with these entries. */
export function stateOf(world, entryOf = ({ state }) => state) {
  const resources = world.resources.filter(entryOf).map((resource) => {
    const entry = entryOf(resource)
    const dependency = dependencyOf(world, resource)
    const instance = {
      attributes: valuesOf(resource, entry),
      status: entry.tainted ? 'tainted' : undefined,
      dependencies: dependency ? [dependency.address] : [],
    }
    return { mode: 'managed', type: TYPE, name: resource.name, instances: [instance] }
  })
  return JSON.stringify({ lineage: world.lineage, serial: world.serial, resources })
}

export function dependencyOf(world, resource) {
  const earlier = world.resources.slice(0, world.resources.indexOf(resource))
  return earlier[resource.after]
}

export const invocationOf = ({ address, name, trigger }) => ({
  address: `action.lab_call.${name}`,
  trigger: { address, event: trigger },
})

/** Members that no scenario has a call for. */
export function refusing(...names) {
  const refuse = (name) => () => {
    throw new TypeError(`${name} is not simulated`)
  }
  return Object.fromEntries(names.map((name) => [name, refuse(name)]))
}
