import { CommandError, LostOutput } from '../../../../src/terraform/cli/cli.js'
import { sortFlags } from '../../../../src/terraform/arguments/arguments.js'
import { parseState } from '../../../../src/terraform/state/state.js'
import { apply } from './apply.js'
import { FAILURE } from './commands.js'
import { NEVER } from './life.js'
import { plan } from './plan.js'
import { error, refusing, result } from './results.js'
import { simulatedLock, simulatedState } from './state.js'
import { TYPE } from './world.js'

const computed = { computed: true }
const attributes = { id: computed, uid: computed, seen: computed }
const SCHEMAS = new Map([['hashicorp/kubernetes', { [TYPE]: { block: { attributes } } }]])

const LOCATION = { type: 'http', config: {}, workspace: 'default' }
const ARCHIVE = {
  ...{ location: LOCATION, mode: 'normal', targets: [], excludes: [] },
  ...{ providerVersions: new Map(), modules: new Map(), variables: new Map() },
}

const CONFIGURATION = {
  scopes: [],
  mentions: () => false,
  resource: () => undefined,
  callOf: () => undefined,
  module: () => ({ blocks: () => [] }),
  providerReference: () => 'kubernetes',
  hasProvisioner: () => false,
}

const DEPENDENCIES = {
  of: () => new Set(),
  behindProviderOf: () => new Set(),
  behindProvider: () => new Set(),
}

/** The addresses that a user gives to `replace`. */
export function requestedIn({ resources }) {
  return resources.flatMap((one) =>
    one.action === 'replace' && !one.isVolatile ? one.address : [],
  )
}

/** Plans and applies a world as Terraform would, as a `Stack`. Any call may go wrong. */
export function simulatedStack(world, commands, ended, isReviewed) {
  const replace = isReviewed ? [] : requestedIn(world)

  function open(file, isReviewed) {
    const { details, prior } = world.plans.get(file)
    let isRead = false
    const read = commands.short('show', () => ((isRead = true), details))
    return {
      file,
      isReviewed,
      scope: [],
      render: commands.short('render', () => '(sensitive value)'),
      details: async () => (isRead ? details : read()),
      archive: async () => ARCHIVE,
      priorState: async () => parseState(prior ?? ''),
      priorText: async () => prior,
      plannedValues: async () => new Map(details.changes.map((one) => [one.address, one.after])),
    }
  }

  function keep(planned, name) {
    const file = commands.runtime.scratch.file(name)
    world.plans.set(file, planned)
    return open(file, name !== 'tfplan')
  }

  return {
    tool: { name: 'terraform', version: world.previewsImports ? '1.15.0' : '1.4.0' },
    workspaces: async () => ['default'],
    // There is one workspace, and no variable that a plan depends on.
    useWorkspace() {},
    async takeConstants() {},
    async planLike() {},
    args: sortFlags(replace.map((value) => ({ name: 'replace', value }))),
    previewsImports: world.previewsImports,
    query: undefined,
    importsByIdentity: false,
    sources: {
      usesHcp: () => false,
      stateLocation: () => LOCATION,
      configuration: async () => CONFIGURATION,
      filesAtStart: async () => new Map(),
      filesNow: async () => new Map(),
      sensitiveValues: async () => [],
      dependencies: async () => DEPENDENCIES,
      ...refusing('providerArguments', 'rootProviderArguments', 'blocksAt', 'constants'),
    },
    state: simulatedState(world, commands),
    lock: simulatedLock(world, commands),
    schemas: commands.short('schemas', () => SCHEMAS),
    providerVersions: commands.short('version', () => ({})),
    outputs: commands.short('output', () => ({})),
    halveParallelism: () => 1,
    leavePluginCache: () => false,
    ...refusing('installProviders', 'manageWorkspace', 'validate'),
    init: () => commands.long('init', () => result([])),
    open,
    load: (content) => keep(world.plans.get(String(content)), 'reviewed.tfplan'),
    async plan(request) {
      const { quiet, readOnly } = request
      const planned = await commands.long('plan', () => plan(world, request), quiet, readOnly)
      const { refreshed = [] } = planned
      if (!planned.plan) {
        const details = () => Promise.reject(new CommandError([FAILURE]))
        return { ...planned, refreshed, plan: { details, archive: async () => undefined } }
      }
      const { hasChanges } = planned.plan
      return {
        ...planned,
        refreshed,
        plan: { ...keep(planned.plan, 'tfplan'), hasChanges, drifted: [] },
      }
    },
    rejoin: async ({ pid }) => commands.end(world.processes.get(pid)),
    async apply({ file }, { onWork = () => undefined, rejoins } = {}) {
      if (!rejoins) return startApply(world, commands, world.plans.get(file), onWork, ended)
      const process = world.processes.get(rejoins.pid)
      process.events.forEach((event) => onWork(event))
      return commands.end(process)
    },
  }
}

async function startApply(world, commands, planned, onWork, ended) {
  const { mishaps, life } = commands
  const { cancel, scratch } = commands.runtime
  const mishap = await mishaps.meet('apply', Infinity, cancel)
  if (life.isOver) return NEVER
  const process = commands.start('apply', true)
  if (cancel.aborted) commands.interrupt(process)
  // The disk fills up, and the end of the output is lost.
  const isLost = mishap && !cancel.aborted
  let most = cancel.aborted ? mishaps.interruptAfter : undefined
  const begun = () => process.events.filter(({ type }) => type === 'operation-begun').length
  const applied = apply(world, planned, process, {
    tell: (event) => isLost || onWork(event),
    // An interrupt takes effect once the apply has got this far. One that is left behind gets it later.
    most: () => (most ??= life.isOver ? begun() + mishaps.interruptAfter : undefined) ?? Infinity,
    fate: () => (life.hasTakenTerraform ? life.kill : undefined),
  })
  if (applied.errors.length > 0) world.stir(ended)
  process.result = applied
  if (isLost) {
    const [errors, operations] = [applied.errors.slice(1), applied.operations.slice(0, 1)]
    const loss = mishap === 'fail' ? new LostOutput('apply', scratch, true) : undefined
    if (applied.exit !== 0)
      errors.splice(loss ? errors.length : 0, Infinity, error('It exited with 1'))
    world.isUnheard = true
    process.result = { ...applied, errors, operations, loss, outputs: undefined, withheld: [] }
    const heard = process.events.filter(({ type }) => type.startsWith('operation')).slice(0, 2)
    process.events = process.events.filter((one) => heard.includes(one) || one.trigger)
    process.events.forEach((event) => onWork(event))
  }
  return commands.end(process)
}
