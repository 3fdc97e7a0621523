import { writeFileSync } from 'node:fs'
import { CommandError, LostOutput } from '../../../../src/terraform/cli/cli.js'
import { sortFlags } from '../../../../src/terraform/cli/arguments.js'
import { apply } from './apply.js'
import { plan } from './plan.js'
import { error, instancesOf, LOCKED, result } from './results.js'
import { CREDENTIAL, TYPE } from './world.js'

const computed = { computed: true }
const SCHEMAS = new Map([
  ['hashicorp/kubernetes', { [TYPE]: { block: { attributes: { id: computed, seen: computed } } } }],
])

const FAILURE = error(`dial tcp: ${CREDENTIAL}: i/o timeout`)
const HALTED = error('execution halted')
const LONGEST_READ_MS = 300_000

/** Plans and applies a world as Terraform would, as a `Stack`. Any call may go wrong. */
export function simulatedStack(world, mishaps, { scratch, cancel }, ended) {
  const configuration = {
    scopes: [],
    mentions: () => false,
    resource: () => undefined,
    hasCreateProvisioner: () => false,
  }
  const requested = world.resources.filter((one) => one.action === 'replace' && !one.isVolatile)

  /** A short command. One that hangs is given up on, and a write may fail after it is made. */
  const short =
    (name, work) =>
    async (...args) => {
      const mishap = await mishaps.meet(name, LONGEST_READ_MS)
      if (mishap === 'fail') throw new CommandError([FAILURE])
      const value = work(...args)
      if (mishap === 'fail-late') throw new CommandError([FAILURE])
      return value
    }

  /** A long command, which hangs until it is interrupted. */
  async function long(name, work) {
    const mishap = await mishaps.meet(name, Infinity, cancel)
    if (cancel.aborted) return result([HALTED])
    return mishap ? result([mishap === 'fail' ? FAILURE : error('It sprang a leak')]) : work()
  }

  function saved({ details, ...rest }) {
    const file = scratch.file('tfplan')
    writeFileSync(file, '')
    let isRead = false
    const read = short('show', () => ((isRead = true), details))
    const render = short('render', () => '(sensitive value)')
    return {
      ...rest,
      file,
      render,
      details: async () => (isRead ? details : read()),
      archive: async () => undefined,
    }
  }

  return {
    tool: { name: 'terraform', version: world.previewsImports ? '1.15.0' : '1.4.0' },
    workspaces: async () => ['default'],
    ...refusing('useWorkspace', 'load', 'takeConstants', 'planLike'),
    args: sortFlags(requested.map(({ address }) => ({ name: 'replace', value: address }))),
    previewsImports: world.previewsImports,
    sources: {
      usesHcp: () => false,
      configuration: async () => configuration,
      filesAtStart: async () => new Map(),
      filesNow: async () => new Map(),
      sensitiveValues: async () => [],
      ...refusing('stateLocation', 'providerArguments', 'rootProviderArguments'),
    },
    state: simulatedState(world, short),
    schemas: short('schemas', () => SCHEMAS),
    providerVersions: short('version', () => ({})),
    outputs: short('output', () => ({})),
    halveParallelism: () => 1,
    init: () => long('init', () => result([])),
    async plan(request) {
      const planned = await long('plan', () => plan(world, request))
      const unreadable = () => Promise.reject(new CommandError([FAILURE]))
      return { ...planned, plan: planned.plan ? saved(planned.plan) : { details: unreadable } }
    },
    async apply(planned, { onWork } = {}) {
      const mishap = await mishaps.meet('apply', Infinity, cancel)
      // An interrupt takes effect once the apply has got this far.
      const applied = apply(world, planned, cancel.aborted ? mishaps.interruptAfter : Infinity)
      if (applied.errors.length > 0) world.stir(ended)
      if (!mishap || cancel.aborted) return told(applied, onWork)
      // The disk filled up, and the end of the output is lost.
      const [errors, operations] = [applied.errors.slice(1), applied.operations.slice(0, 1)]
      const loss = mishap === 'fail' ? new LostOutput('apply', scratch, true) : undefined
      if (applied.exit !== 0)
        errors.splice(loss ? errors.length : 0, Infinity, error('It exited with 1'))
      world.isUnheard = true
      return told(
        { ...applied, errors, operations, loss, outputs: undefined, withheld: [] },
        onWork,
      )
    },
  }
}

/** No scenario has what calls for these. */
function refusing(...names) {
  const refuse = (name) => () => {
    throw new TypeError(`${name} is not simulated`)
  }
  return Object.fromEntries(names.map((name) => [name, refuse(name)]))
}

function told(applied, onWork = () => undefined) {
  for (const { address, action, started, ended, outcome } of applied.operations) {
    onWork({ type: 'operation-begun', address, action, at: started })
    onWork({ type: 'operation-ended', address, action, at: ended, outcome })
  }
  for (const { outcome, ...invocation } of applied.invoked) {
    onWork({ type: 'action-begun', ...invocation })
    onWork({ type: 'action-ended', ...invocation, outcome })
  }
  return applied
}

function simulatedState(world, short) {
  const write = (name, change) =>
    short(name, (...args) => {
      if (world.now < world.lockedUntil) throw new CommandError([LOCKED])
      if (world.outage) world.breaches.push('wrote to the backend while newer state was unsaved')
      change(...args)
    })
  return {
    read: short('pull', () => ({
      instances: world.outage?.saved ?? instancesOf(world),
      marked: [],
    })),
    changed() {},
    ...refusing('fill', 'copyIn', 'dropNullIdentities'),
    readUnsaved() {},
    get unsavedFile() {
      return world.outage && 'errored.tfstate'
    },
    import: write('import', ({ address }) => {
      if (!world.at(address).object)
        throw new CommandError([error('Cannot import non-existent remote object')])
      world.at(address).import()
      world.at(address).isUnvetted = true
    }),
    forget: write('rm', (address) => world.at(address).forget()),
    taint: write('taint', (address) => (world.at(address).state.tainted = true)),
    untaint: write('untaint', (address) => world.at(address).untaint()),
    set: write('set', (edits) => {
      for (const [address, { value }] of edits) world.at(address).state = { value }
    }),
    tryLock: short('lock', () => {
      if (world.now < world.lockedUntil) throw new CommandError([LOCKED])
    }),
    isEncrypted: () => false,
    pushUnsaved: short('push', () => {
      world.pushes++
      if (world.now < world.outage?.until) throw new Error('connection reset by peer')
      world.outage = undefined
    }),
  }
}
