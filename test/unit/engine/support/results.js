import { TYPE } from './world.js'

export const error = (summary, address) => ({ severity: 'error', summary, detail: '', address })
export const LOCKED = {
  ...error('Error acquiring the state lock'),
  detail:
    'Error message: resource temporarily unavailable\nLock Info:\n  ID: 1234\n  Who: ci@runner',
}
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

export function instancesOf(world) {
  return world.resources
    .filter(({ state }) => state)
    .map(({ address, name, state: { value, tainted } }) => {
      return { address, type: TYPE, mode: 'managed', values: { id: name, name, value }, tainted }
    })
}

export function dependencyOf(world, resource) {
  const earlier = world.resources.slice(0, world.resources.indexOf(resource))
  return earlier[resource.after]
}

export const invocationOf = ({ address, name, trigger }) => ({
  address: `action.lab_call.${name}`,
  trigger: { address, event: trigger },
})
