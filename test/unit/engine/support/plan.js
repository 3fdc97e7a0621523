import { parsePlan } from '../../../../src/terraform/plan/plan.js'
import {
  dependencyOf,
  error,
  invocationOf,
  lockedOut,
  result,
  stateOf,
  valuesOf,
} from './results.js'
import { SECRET, TYPE } from './world.js'

/** Plans a world as Terraform would. */
export function plan(world, { targets, replace = [], imports = [], refreshOnly, readOnly }) {
  if (world.lock && !readOnly) return result([lockedOut(world)])
  if (refreshOnly) return refresh(world)
  const missing = imports.find(({ address }) => !world.at(address).object)
  if (missing) return result([error('Cannot import non-existent remote object')])
  const isTargeted = (resource) =>
    !targets ||
    targets.includes(resource.address) ||
    world.resources.some((other) => dependencyOf(world, other) === resource && isTargeted(other))
  const steps = world.resources.filter(isTargeted).map((resource) => {
    if (!readOnly) resource.wasSettled = false
    const id = imports.find(({ address }) => address === resource.address)?.id
    return stepOf(resource, replace.includes(resource.address), resource.state ? undefined : id)
  })
  const changes = steps.filter(({ actions }) => actions.length > 0)
  const refreshed = steps.filter(({ resource }) => resource.state)
  const details = parsePlan(
    JSON.stringify({
      variables: { secret: { value: SECRET } },
      configuration: { root_module: { variables: { secret: { sensitive: true } } } },
      checks: checksOf(world),
      action_invocations: steps.filter(({ invokes }) => invokes).map(invocationJson),
      resource_changes: changes.map((step) => changeJson(world, step)),
      resource_drift: refreshed.map((step) => driftJson(world, step)),
    }),
  )
  const hasChanges = changes.some(({ actions, importId }) => importId ?? actions[0] !== 'no-op')
  const imported = (resource) => steps.find((one) => one.resource === resource && one.importId)
  const prior = stateOf(world, (resource) => imported(resource)?.object ?? resource.state)
  return result([], {
    plan: { steps, hasChanges, details, prior, serial: world.serial },
    refreshed: refreshed.map(({ resource }) => resource.address),
  })
}

function checksOf({ resources }) {
  return resources
    .filter(({ isBroken, wanted }) => isBroken && wanted !== undefined)
    .map(({ address }) => ({
      address: { kind: 'resource', to_display: address },
      instances: [{ status: 'fail' }],
    }))
}

function refresh(world) {
  const checks = checksOf(world)
  return result([], { plan: { hasChanges: false, details: parsePlan(JSON.stringify({ checks })) } })
}

function invocationJson({ resource }) {
  const { address, trigger } = invocationOf(resource)
  const cause = {
    triggering_resource_address: trigger.address,
    action_trigger_event: trigger.event,
  }
  return { address, lifecycle_action_trigger: cause }
}

function stepOf(resource, isRequested, importId) {
  const { state, wanted, isVolatile } = resource
  const live = state || importId ? resource.object : undefined
  const object = live && { ...live, value: state?.isEcho ? state.value : live.value }
  const step = (actions, reason) => {
    const invokes = resource.trigger !== undefined && actions.includes('create')
    return { resource, object, wanted, importId, actions, reason, invokes }
  }
  if (wanted === undefined) return step(object ? ['delete'] : [])
  if (!object) return step(['create'])
  if (state?.tainted) return step(['delete', 'create'], 'replace_because_tainted')
  if (isRequested) return step(['delete', 'create'], 'replace_by_request')
  if (isVolatile) return step(['delete', 'create'], 'replace_because_cannot_update')
  return step([object.value === wanted ? 'no-op' : 'update'])
}

/** `seen` stands for a value that a controller keeps changing. */
function liveValues(world, resource, object) {
  return object ? { ...valuesOf(resource, object), seen: world.now } : null
}

function driftJson(world, { resource, object }) {
  const [before, after] = [valuesOf(resource, resource.state), liveValues(world, resource, object)]
  const change = { actions: [object ? 'update' : 'delete'], before, after }
  return { address: resource.address, type: TYPE, mode: 'managed', change }
}

function changeJson(world, { resource, object, wanted, importId, actions, reason }) {
  const { address, name } = resource
  const before = liveValues(world, resource, object)
  const isNew = actions.includes('create')
  return {
    ...{ address, type: TYPE, mode: 'managed', provider_name: 'hashicorp/kubernetes' },
    action_reason: reason,
    change: {
      actions,
      importing: importId && { id: importId },
      before,
      after:
        wanted === undefined
          ? null
          : { ...(isNew ? { metadata: [{ name }] } : before), value: wanted },
      after_unknown: isNew
        ? { id: true, seen: true, uid: world.hasBirthMarks, stamp: resource.isVolatile }
        : {},
    },
  }
}
