// Saved plans: what they will do, and the forms in which they are kept.
import { z } from 'zod'
import {
  childrenOf,
  itemsAt,
  parseJson,
  recordOf,
  scalarsOf,
  textAt,
  valueAt,
  type Path,
} from '../../support/json.js'
import { parseAddress, type KnownResource } from '../address.js'
import { TRIGGER_EVENT, type Invocation } from '../invocation.js'
import { maskedValues, masksAny } from '../masks.js'

const SINGLE_ACTIONS = ['no-op', 'create', 'read', 'update', 'delete', 'forget'] as const
const REPLACEMENTS = ['delete,create', 'create,delete', 'forget,create', 'create,forget']

export type Action = (typeof SINGLE_ACTIONS)[number] | 'replace' | 'unknown'

export interface ResourceChange {
  address: string
  previousAddress?: string
  /** The key of an old object that a create-before-destroy replacement set aside. */
  deposed?: string
  mode: 'managed' | 'data'
  type: string
  /** The provider's source without its host, such as `hashicorp/kubernetes`. */
  provider: string
  action: Action
  reason?: string
  /** The replacement forgets the old object instead of destroying it. */
  forgetsOld?: boolean
  /** The replacement uses `create_before_destroy`. */
  createsFirst?: boolean
  /** Set if the plan imports the object; empty if it does so by identity. */
  importId?: string
  before: unknown
  after: unknown
  /** Masks: trees shaped like the values, with `true` at each part that they cover. */
  unknown: unknown
  beforeSensitive: unknown
  afterSensitive: unknown
}

export interface PlannedInvocation extends Invocation {
  /** The action's arguments, and the mask of those that are not known. */
  config: unknown
  unknown: unknown
}

export type OutputChange = ReturnType<typeof outputOf>

/** A block with preconditions, postconditions or validations. A `check` block can only warn. */
export type Condition = ReturnType<typeof conditionOf>

/** What `show -json` says of a saved plan. It holds secrets in clear, and is never printed. */
export interface Plan {
  changes: ResourceChange[]
  invocations: PlannedInvocation[]
  conditions: Condition[]
  /** Descriptions of the parts of the plan that this release does not understand. */
  unknowns: string[]
  /** What the refresh found changed outside Terraform. */
  drift: ResourceChange[]
  variables: Record<string, unknown>
  /** False if the plan was limited to targets; undefined where the engine does not say. */
  complete: boolean | undefined
  destroysEverything: boolean
  outputs: OutputChange[]
  /** The managed objects in state, once refreshed. */
  resources: (KnownResource & { type: string; sensitive: unknown })[]
  dataSources: KnownResource[]
  /** The values that Terraform marks as sensitive. */
  marked: string[]
  configuration: unknown
}

const resourceChange = z.object({
  address: z.string(),
  previous_address: z.string().optional(),
  deposed: z.string().optional(),
  mode: z.string(),
  type: z.string(),
  provider_name: z.string().default(''),
  action_reason: z.string().optional(),
  change: z.looseObject({
    actions: z.array(z.string()),
    importing: z.object({ id: z.string().default('') }).optional(),
  }),
})
type ChangeJson = z.infer<typeof resourceChange>
const changeList = z.array(resourceChange).transform((all) => all.filter((one) => !isOpening(one)))

const invocation = z.looseObject({
  address: z.string(),
  lifecycle_action_trigger: z
    .object({ triggering_resource_address: z.string(), action_trigger_event: z.string() })
    .optional(),
})

const check = z.object({
  address: z.object({ kind: z.string(), to_display: z.string() }),
  status: z.string().optional(),
  // A block outside the plan's targets has none.
  instances: z.array(z.object({ status: z.string() })).default([]),
})

const planJson = z.looseObject({
  format_version: z.string().default('1.0'),
  complete: z.boolean().optional(),
  variables: recordOf(z.looseObject({})).default({}),
  resource_changes: changeList.default([]),
  resource_drift: changeList.default([]),
  output_changes: recordOf(z.looseObject({ actions: z.array(z.string()) })).default({}),
  action_invocations: z.array(invocation).default([]),
  checks: z.array(check).default([]),
})

/** The other keys of plan JSON. They describe no work beyond what the keys above do. */
const INCIDENTAL = [
  ...['terraform_version', 'timestamp', 'applyable', 'errored', 'configuration', 'prior_state'],
  ...['planned_values', 'relevant_attributes', 'condition_results'],
]

export function parsePlan(text: string): Plan {
  const json = planJson.parse(parseJson(text))
  const { configuration } = json
  const changes = json.resource_changes.map(changeOf)
  const variables = Object.entries(json.variables).map(([name, one]) => [name, one.value] as const)
  const prior = resourcesOf(valueAt(json.prior_state, 'values', 'root_module'))
  const managed = changes.filter(({ mode }) => mode === 'managed')
  const isSensitive = (name: string) =>
    valueAt(configuration, 'root_module', 'variables', name, 'sensitive') === true
  const known = (mode: string) =>
    prior
      .filter((resource) => textAt(resource, 'mode') === mode)
      .map((resource) => ({
        address: textAt(resource, 'address') ?? '',
        type: textAt(resource, 'type') ?? '',
        values: valueAt(resource, 'values'),
        sensitive: valueAt(resource, 'sensitive_values'),
      }))
  return {
    changes,
    invocations: json.action_invocations.map(invocationOf),
    conditions: json.checks.filter(({ address }) => address.kind !== 'check').map(conditionOf),
    unknowns: unknownsOf(json),
    drift: json.resource_drift.map(changeOf),
    configuration,
    variables: Object.fromEntries(variables),
    complete: json.complete,
    destroysEverything:
      managed.length > 0 &&
      managed.every(({ action, reason }) => action === 'delete' && reason === undefined),
    outputs: Object.entries(json.output_changes).map(([name, output]) => outputOf(name, output)),
    resources: known('managed'),
    dataSources: known('data'),
    marked: [
      ...variables.flatMap(([name, value]) => (isSensitive(name) ? scalarsOf(value) : [])),
      ...[...json.resource_changes, ...json.resource_drift].flatMap((one) => markedIn(one.change)),
      ...json.action_invocations.flatMap((one) =>
        maskedValues(one.config_values, one.config_sensitive),
      ),
      ...prior.flatMap((one) =>
        maskedValues(valueAt(one, 'values'), valueAt(one, 'sensitive_values')),
      ),
      ...Object.values(json.output_changes).flatMap(markedIn),
    ],
  }
}

export function withoutHost(source: string): string {
  return source.split('/').slice(-2).join('/')
}

/** OpenTofu lists the ephemeral resources that it will open, which changes nothing. */
function isOpening({ mode, change }: ChangeJson): boolean {
  return mode === 'ephemeral' && ['open', 'no-op'].includes(change.actions.join())
}

function changeOf({ change, ...resource }: ChangeJson): ResourceChange {
  return {
    address: resource.address,
    previousAddress: resource.previous_address,
    deposed: resource.deposed,
    mode: resource.mode === 'managed' ? 'managed' : 'data',
    type: resource.type,
    provider: withoutHost(resource.provider_name),
    action: ['managed', 'data'].includes(resource.mode) ? actionOf(change.actions) : 'unknown',
    reason: resource.action_reason,
    forgetsOld: (change.actions.length > 1 && change.actions.includes('forget')) || undefined,
    createsFirst: change.actions.join() === 'create,delete' || undefined,
    importId: change.importing?.id,
    before: change.before,
    after: change.after,
    unknown: change.after_unknown,
    beforeSensitive: change.before_sensitive,
    afterSensitive: change.after_sensitive,
  }
}

function actionOf(actions: string[]): Action {
  if (REPLACEMENTS.includes(actions.join())) return 'replace'
  return SINGLE_ACTIONS.find((action) => action === actions.join()) ?? 'unknown'
}

function invocationOf(json: z.infer<typeof invocation>): PlannedInvocation {
  const { address, lifecycle_action_trigger: by } = json
  const trigger = by && { address: by.triggering_resource_address, event: by.action_trigger_event }
  return { address, trigger, config: json.config_values, unknown: json.config_unknown }
}

function outputOf(name: string, output: z.infer<typeof planJson>['output_changes'][string]) {
  return {
    name,
    isChanged: actionOf(output.actions) !== 'no-op',
    /** Whether the output's whole new value is known at plan time. */
    isKnown: !masksAny(output.after_unknown),
    isNull: output.after == null,
    isSensitive: [output.before_sensitive, output.after_sensitive].some(masksAny),
    before: output.before ?? null,
    after: output.after ?? null,
  }
}

function conditionOf({ address, status, instances }: z.infer<typeof check>) {
  return {
    address: address.to_display,
    /** Also false if the result is not known until apply. */
    isMet: instances.every(({ status }) => status === 'pass'),
    /** The condition belongs to an output that the plan's targets leave out. */
    isOfOmittedOutput:
      address.kind === 'output_value' && status === 'unknown' && instances.length === 0,
  }
}

function unknownsOf(json: z.infer<typeof planJson>): string[] {
  const isEmpty = (value: unknown) =>
    typeof value === 'object' ? childrenOf(value).length === 0 : !value
  const parts = Object.keys(json).filter(
    (name) => !(name in planJson.shape) && !INCIDENTAL.includes(name) && !isEmpty(json[name]),
  )
  const changes = json.resource_changes.filter((one) => changeOf(one).action === 'unknown')
  const invocations = json.action_invocations.filter(
    ({ lifecycle_action_trigger: trigger, invoke_action_trigger: isInvoked }) =>
      trigger ? !TRIGGER_EVENT.test(trigger.action_trigger_event) : !isInvoked,
  )
  return [
    // Terraform 1.0 calls the format 0.2.
    ...(/^[01]\./.test(json.format_version) ? [] : [`a plan in format ${json.format_version}`]),
    ...parts.map((name) => `"${name}" in the plan`),
    ...changes.map(({ address, change }) => `the action "${change.actions.join()}" on ${address}`),
    ...invocations.map(({ address }) => `what invokes ${address}`),
  ]
}

/** The sensitive values in a change to a resource or an output. */
function markedIn(change: Record<string, unknown>): string[] {
  return ['before', 'after'].flatMap((side) =>
    maskedValues(change[side], change[`${side}_sensitive`]),
  )
}

function resourcesOf(module: unknown): unknown[] {
  return [...itemsAt(module, 'resources'), ...itemsAt(module, 'child_modules').flatMap(resourcesOf)]
}

/** Whether the plan does anything at all to the resource. */
export function isChange(change: ResourceChange): boolean {
  const { action, importId, previousAddress } = change
  return action !== 'no-op' || importId !== undefined || previousAddress !== undefined
}

/** Whether a mask covers `path` or one of its ancestors. */
export function isMasked(mask: unknown, path: Path): boolean {
  return [...path.keys(), path.length].some((end) => valueAt(mask, ...path.slice(0, end)) === true)
}

/** The arguments that a resource's block sets. Dynamic blocks are missing from them. */
export function expressionsOf(plan: Plan, address: string): unknown {
  const { modules, resource } = parseAddress(address)
  const route = modules.flatMap(({ name }) => ['module_calls', name, 'module'])
  const blocks = itemsAt(plan.configuration, 'root_module', ...route, 'resources')
  const wanted = `${resource?.type ?? ''}.${resource?.name ?? ''}`
  const block = blocks.find((item) => textAt(item, 'address') === wanted)
  return block === undefined ? undefined : (valueAt(block, 'expressions') ?? {})
}
