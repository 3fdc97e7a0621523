import { itemsAt, stringMapAt, textAt, valueAt, type Path } from '../../../support/json.js'
import { unquote } from '../../../terraform/address.js'
import type { KubeObject } from '../client/object.js'
import type { Declaration } from './declaration.js'
import {
  conditionsOf,
  hasCondition,
  pending,
  phaseOf,
  READY,
  rolloutOf,
  type Readiness,
} from './rollout.js'

export type ReadinessCheck = (object: KubeObject) => Readiness

/** The condition that the provider waits for after it writes this resource, if there is one. */
export async function waitConditionOf(
  { style, ref }: Declaration,
  values: unknown,
  providerVersion?: string,
): Promise<ReadinessCheck | undefined> {
  if (style === 'manifest') return ofManifest(ref.kind, values)
  if (style === 'kubectl') return ofKubectl(ref.kind, values, providerVersion)
  if (style === 'partial') return undefined
  // An argument that an old provider does not have is one that cannot be turned off.
  const unlessOff = (argument: string, check: ReadinessCheck) =>
    valueAt(values, argument) === false ? undefined : check
  switch (ref.kind) {
    case 'Deployment':
    case 'StatefulSet':
    case 'DaemonSet':
      return unlessOff('wait_for_rollout', (object) => rolloutOf(ref.kind, object))
    case 'Job':
      return unlessOff('wait_for_completion', completion)
    case 'Service':
      if (textAt(values, 'spec', 0, 'type') !== 'LoadBalancer') return undefined
      return unlessOff('wait_for_load_balancer', loadBalancer)
    case 'Ingress':
      return valueAt(values, 'wait_for_load_balancer') === true ? loadBalancer : undefined
    case 'PersistentVolumeClaim':
      return unlessOff('wait_until_bound', inPhase(['Bound'], ['Lost']))
    case 'PersistentVolume':
      return inPhase(['Available', 'Bound'], ['Failed'])
    case 'Pod': {
      const phases = itemsAt(values, 'target_state').map(String)
      return inPhase(phases.length > 0 ? phases : ['Running'], ['Failed', 'Succeeded'])
    }
    default:
      return undefined
  }
}

async function ofManifest(kind: string, values: unknown): Promise<ReadinessCheck | undefined> {
  const wait = valueAt(values, 'wait', 0) ?? valueAt(values, 'wait_for')
  if (valueAt(wait, 'rollout') === true) return (object) => rolloutOf(kind, object)
  const conditions = itemsAt(wait, 'condition')
  if (conditions.length > 0) return allOf(conditions.map(conditionIs))
  return allOf(await Promise.all(Object.entries(stringMapAt(wait, 'fields')).map(fieldMatches)))
}

async function ofKubectl(kind: string, values: unknown, version = '') {
  const fields = itemsAt(values, 'wait_for', 0, 'field').map((one) => {
    const [key = '', value = ''] = [textAt(one, 'key'), textAt(one, 'value')]
    return fieldMatches([key, textAt(one, 'value_type') === 'regex' ? value : `^\\Q${value}\\E$`])
  })
  const conditions = itemsAt(values, 'wait_for', 0, 'condition').map(conditionIs)
  const checks = [...conditions, ...(await Promise.all(fields))]
  if (valueAt(values, 'wait_for_rollout') === false) return allOf(checks)
  const others = version.startsWith('1.') ? [] : ['StatefulSet', 'DaemonSet']
  if (['Deployment', ...others].includes(kind)) checks.unshift((object) => rolloutOf(kind, object))
  if (kind === 'APIService') checks.unshift(conditionIs({ type: 'Available', status: 'True' }))
  return allOf(checks)
}

function allOf(checks: ReadinessCheck[]): ReadinessCheck | undefined {
  if (checks.length === 0) return undefined
  return (object) =>
    checks.map((check) => check(object)).find(({ state }) => state !== 'ready') ?? READY
}

function conditionIs(wanted: unknown): ReadinessCheck {
  const [type = '', status = ''] = [textAt(wanted, 'type'), textAt(wanted, 'status')]
  return (object) => {
    const found = conditionsOf(object).find((condition) => condition.type === type)?.status
    if (found === status) return READY
    return pending(`condition ${type} is ${found ?? 'missing'}, not ${status}`)
  }
}

async function fieldMatches([field, pattern]: [string, string]): Promise<ReadinessCheck> {
  // The provider's patterns are Go's, which JavaScript's own engine reads differently.
  const { RE2JS } = await import('re2js')
  const expression = RE2JS.compile(pattern === '*' ? '' : pattern)
  const path = parseFieldPath(field)
  return (object) => {
    const value = valueAt(object, ...path)
    if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') {
      return pending(`${field} is not set`)
    }
    const isFraction = typeof value === 'number' && !Number.isInteger(value)
    const text = isFraction ? value.toFixed(6) : String(value)
    if (expression.matcher(text).find()) return READY
    const shown = path[0] === 'status' ? ` is "${text}", which` : ''
    const wanted = pattern.replace(/^\^\\Q(.*)\\E\$$/s, '$1')
    return pending(`${field}${shown} does not match "${wanted}"`)
  }
}

/** Such as `status.containerStatuses[0].ready` or `metadata.annotations["a.b/c"]`. */
function parseFieldPath(field: string): Path {
  return [...field.matchAll(/"(?:[^"\\]|\\.)*"|[^.[\]\s]+/g)].map(([step]) => {
    if (step.startsWith('"')) return unquote(step)
    return /^\d+$/.test(step) ? Number(step) : step
  })
}

function completion(job: KubeObject): Readiness {
  if (hasCondition(job, 'Failed')) return { state: 'failed', why: 'the Job failed' }
  return hasCondition(job, 'Complete') ? READY : pending('the Job is not complete')
}

function loadBalancer(object: KubeObject): Readiness {
  const address = valueAt(object, 'status', 'loadBalancer', 'ingress', 0)
  return address === undefined ? pending('it has no load balancer address') : READY
}

function inPhase(wanted: string[], final: string[]): ReadinessCheck {
  return (object) => {
    const phase = phaseOf(object) ?? 'not set'
    if (wanted.includes(phase)) return READY
    const why = `its phase is ${phase}, not ${wanted.join(' or ')}`
    return { state: final.includes(phase) ? 'failed' : 'pending', why }
  }
}
