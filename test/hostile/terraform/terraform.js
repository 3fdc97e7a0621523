// Terraform's command line, for the commands that a run of one stack uses.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { hostname, userInfo } from 'node:os'
import { join } from 'node:path'
import { Death, Walk } from './apply.js'
import { announce, countsOf, idOfPlanFile, isChange, planFileOf, planJsonOf } from './plan-file.js'
import { makePlan } from './plan.js'
import { State } from './state.js'
import { conformed, providerAt, schemasOf } from './types.js'

const WHO = `${userInfo().username}@${hostname()}`
const UNAVAILABLE = 'POST http://127.0.0.1:0/state giving up after 1 attempt(s)'
const SAVES_EVERY_MS = 20_000
const IMPORT = /^import \{\n\s*to\s*= (\S+)\n\s*(?:id = (".*")|identity = (.*))$/gm
const LIST = /^list "(\w+)" "(\w+)"/gm

const plain = ({ summary, detail }) => `\nError: ${summary}\n\n${detail}`.split('\n')

/** As Terraform prints an error in colour. */
function boxed({ summary, detail, address }) {
  const head = `\x1b[1m\x1b[31mError: \x1b[0m\x1b[0m\x1b[1m${summary}\x1b[0m`
  const text = [head, '', ...(address ? [`  with ${address},`] : []), detail].join('\n')
  const inside = text.split('\n').map((line) => `\x1b[31m│\x1b[0m \x1b[0m${line}`)
  return ['\x1b[31m╷\x1b[0m', ...inside, '\x1b[31m╵\x1b[0m']
}

/** It ends a command with these diagnostics. */
class Failure extends Error {
  constructor(...errors) {
    super()
    this.errors = errors.map((one) => (typeof one === 'string' ? { summary: one } : one))
  }
}

export class Terraform {
  #plans = []
  #locks = 0
  #applies = 0

  constructor(world) {
    Object.assign(this, { world, backend: world.backend })
  }

  /** Yields as a `Walk` does. Returns the exit code, or the signal that killed it. */
  *run({ args, input, onLine, onLog, cwd }) {
    const words = args.filter((arg) => arg === '-' || !arg.startsWith('-'))
    const name = words.splice(0, ['state', 'providers'].includes(words[0]) ? 2 : 1).join(' ')
    const flag = (wanted) =>
      args.flatMap((arg) => (arg.startsWith(`-${wanted}=`) ? arg.slice(wanted.length + 2) : []))
    const print = (text) => onLine(typeof text === 'string' ? text : JSON.stringify(text), 'stdout')
    const say = (type, fields) => {
      const at = new Date(this.world.now).toISOString()
      print({ '@message': fields.diagnostic?.summary ?? type, '@timestamp': at, ...fields, type })
    }
    const has = (wanted) => args.includes(`-${wanted}`)
    if (!this.#commands[name]) throw new TypeError(`"${args.join(' ')}" is not simulated`)
    this.world.pass(0.2)
    try {
      const call = { words, flag, has, input, print, say, onLog, cwd }
      return (yield* resultOf(this.#commands[name](call))) ?? 0
    } catch (error) {
      if (error instanceof Death) return 'SIGKILL'
      if (!(error instanceof Failure)) throw error
      for (const { summary, detail = '', address } of error.errors) {
        const diagnostic = { severity: 'error', summary, detail, address }
        if (has('json')) say('diagnostic', { diagnostic })
        else {
          const print = name === 'plan' ? boxed : plain
          for (const line of print(diagnostic)) onLine(line, 'stderr')
        }
      }
      return 1
    }
  }

  #commands = {
    init() {},
    output: ({ print }) => print({}),
    'providers schema': ({ print }) => print(schemasOf(this.world)),
    'state pull': ({ print }) => print(this.backend.get()),
    'force-unlock': ({ words: [id] }) => {
      if (this.backend.holder?.ID !== id) throw new Failure('Failed to unlock state: another ID')
      this.world.judge.unlocks()
      if (!this.backend.unlock()) throw new Failure(`Failed to unlock state: ${UNAVAILABLE}`)
    },
    query: (call) => this.#query(call),
    plan: (call) => this.#locked('OperationTypePlan', call, () => this.#plan(call)),
    apply: (call) => this.#locked('OperationTypeApply', call, () => this.#apply(call)),
    'state push': (call) => this.#locked('state-push', call, () => this.#push(call)),
    taint: (call) => this.#edit('taint', call, (entry) => (entry.status = 'tainted')),
    untaint: (call) => this.#edit('untaint', call, (entry) => (entry.status = undefined)),
    'state rm': (call) => this.#edit('state-rm', call, (entry, state) => state.remove(entry)),
    import: (call) => this.#locked('OperationTypeInvalid', call, () => this.#import(call)),
    show: ({ words: [file], has, print }) => {
      const plan = this.#planIn(file)
      if (has('json')) return print(planJsonOf(this.world, plan))
      for (const { address, actions } of plan.changes) print(`  # ${address}: ${actions.join()}`)
    },
  }

  #planIn(file) {
    return this.#plans[idOfPlanFile(readFileSync(file))]
  }

  *#locked(Operation, { flag }, work) {
    const { backend } = this
    if (flag('lock').at(-1) === 'false') return yield* resultOf(work())
    if (!backend.lock(this.lockInfo(Operation))) {
      const info = Object.entries(backend.holder).map(([key, value]) => `  ${key}: ${value}`)
      const detail = `Error message: HTTP remote state already locked\nLock Info:\n${info.join('\n')}`
      throw new Failure({ summary: 'Error acquiring the state lock', detail })
    }
    const unlock = (...errors) => {
      const stuck = { summary: 'Error releasing the state lock', detail: UNAVAILABLE }
      if (!backend.unlock()) errors.push(stuck)
      if (errors[0]) throw new Failure(...errors)
    }
    let exit
    try {
      yield 0
      exit = yield* resultOf(work())
    } catch (error) {
      if (!(error instanceof Failure)) throw error
      unlock(...error.errors)
    }
    unlock()
    return exit
  }

  lockInfo(Operation) {
    const at = new Date(this.world.now).toISOString()
    const Created = at.replace('T', ' ').replace('Z', ' +0000 UTC')
    return { ID: `lock-${++this.#locks}`, Operation, Who: WHO, Created }
  }

  #plan({ flag, has, say, onLog, cwd }) {
    const mode = ['destroy', 'refresh-only'].find(has) ?? 'normal'
    const request = {
      ...{ mode, targets: flag('target'), replace: flag('replace'), imports: this.#imports(cwd) },
      onLog,
      refreshes: flag('refresh').at(-1) !== 'false',
    }
    const plan = makePlan(this.world, this.backend.get(), request, say)
    const [file] = flag('out')
    plan.id = this.#plans.push(plan) - 1
    writeFileSync(file, planFileOf(this.world, plan))
    announce(plan, say)
    if (plan.errors[0]) throw new Failure(...plan.errors)
    say('change_summary', { changes: { ...countsOf(plan.changes), operation: 'plan' } })
    return (mode === 'refresh-only' ? plan.drift[0] : plan.changes.some(isChange)) ? 2 : 0
  }

  #query({ say, cwd }) {
    const errors = []
    for (const [, type, name] of ownBlocks(cwd, '.tfquery.hcl').matchAll(LIST)) {
      const address = `list.${type}.${name}`
      try {
        const objects = this.world.providers[type].list()
        for (const values of objects) {
          const found = { address, identity: { id: values.id }, resource_object: values }
          say('list_resource_found', { list_resource_found: found })
        }
        say('list_complete', { list_complete: { address, total: objects.length } })
      } catch ({ message }) {
        errors.push({ summary: message, address })
      }
    }
    if (errors[0]) throw new Failure(...errors)
  }

  #imports(directory) {
    const text = ownBlocks(directory, '.tf')
    return [...text.matchAll(IMPORT)].map(([, address, id, identity]) => ({
      address,
      id: id && JSON.parse(id),
      identity: identity && JSON.parse(identity.replace(/"?(\w+)"? =/g, '"$1":')),
    }))
  }

  *#apply({ words: [file], say, cwd }) {
    const { world, backend } = this
    const plan = this.#planIn(file)
    const [saved, state] = [backend.get(), plan.prior.text].map((text) => new State(text))
    if (state.lineage && state.lineage !== saved.lineage) {
      throw new Failure('Saved plan does not match the given state')
    }
    if (state.serial !== saved.serial) {
      const detail = 'The given plan file can no longer be applied because the state was changed.'
      throw new Failure({ summary: 'Saved plan is stale', detail })
    }
    // Each save that fails raises the serial all the same.
    const saves = ++this.#applies === 1 ? (world.hostileCase.outage?.saves ?? 1) : 1
    const save = () => {
      const last = new State(backend.text)
      if (last.lineage && state.hasEntriesOf(last)) return true
      state.lineage ||= `lineage-${this.#applies}`
      state.serial += saves
      return backend.put(state.text)
    }
    // There is no timer, and the first operation to end only starts the count.
    let savedAt
    function* saveIfDue() {
      savedAt ??= world.now
      const isDue = walk.isInterrupted || world.now - savedAt >= SAVES_EVERY_MS
      if (!isDue || !world.hostileCase.runs || backend.refusesSaves) return
      yield 0
      savedAt = world.now
      save()
    }
    const walk = new Walk(world, plan, state, say, saveIfDue)
    const errors = yield* walk.run()
    if (!save()) errors.unshift(...this.#leaveUnsaved(state, cwd))
    yield 0
    if (errors[0]) throw new Failure(...errors)
    say('change_summary', { changes: { ...countsOf(plan.changes), operation: 'apply' } })
    say('outputs', { outputs: {} })
  }

  #leaveUnsaved(state, directory) {
    writeFileSync(join(directory, 'errored.tfstate'), state.text)
    const detail = 'The state has been written to the file "errored.tfstate".'
    return [
      { summary: 'Failed to save state', detail: `Error saving state: ${UNAVAILABLE}` },
      { summary: 'Failed to persist state to backend', detail },
    ]
  }

  #push({ words: [file], input, has }) {
    const state = new State(file === '-' ? input : readFileSync(file, 'utf8'))
    const saved = new State(this.backend.get())
    const isSame = state.serial === saved.serial && state.hasEntriesOf(saved)
    // A state with no resources may be overwritten by any other.
    const refusal = has('force') || !saved.entries[0] ? undefined : refusalOf(state, saved, isSame)
    if (refusal) throw new Failure(`Failed to write state: ${refusal}`)
    if (isSame && state.lineage === saved.lineage) return
    this.#save(state, saved.lineage ? 1 : 0)
  }

  #edit(operation, call, change) {
    return this.#locked(operation, call, () => {
      const state = new State(this.backend.get())
      const entry = state.current(call.words[0])
      if (!entry && call.has('allow-missing')) return
      if (!entry) throw new Failure('No such resource instance')
      if (operation === 'untaint' && !entry.status) {
        throw new Failure('Resource instance is not tainted')
      }
      change(entry, state)
      this.#save(state)
    })
  }

  #import({ words: [address, id] }) {
    const state = new State(this.backend.get())
    if (state.current(address)) throw new Failure('Resource already managed by Terraform')
    const provider = providerAt(this.world, address)
    let read
    try {
      read = provider.read(conformed(provider, provider.import(id)))
    } catch ({ message }) {
      throw new Failure(message)
    }
    if (!read) throw new Failure('Cannot import non-existent remote object')
    state.entries.push({ address, values: conformed(provider, read) })
    state.lineage ||= 'lineage-of-an-import'
    this.#save(state)
  }

  #save(state, step = 1) {
    state.serial += step
    if (!this.backend.put(state.text)) throw new Failure(`Failed to persist state: ${UNAVAILABLE}`)
  }
}

function ownBlocks(directory, extension) {
  return readdirSync(directory)
    .filter((name) => name.startsWith('tf-recover') && name.endsWith(extension))
    .map((name) => readFileSync(join(directory, name), 'utf8'))
    .join('\n')
}

/** A command that never waits gives its result at once. */
function* resultOf(work) {
  return work?.next ? yield* work : work
}

function refusalOf({ lineage, serial }, saved, isSame) {
  if (lineage !== saved.lineage) {
    return `cannot import state with lineage "${lineage}" over unrelated state with lineage "${saved.lineage}"`
  }
  if (serial < saved.serial) {
    return `cannot import state with serial ${serial} over newer state with serial ${saved.serial}`
  }
  if (serial > saved.serial || isSame) return undefined
  return `cannot overwrite existing state with serial ${serial} with a different state that has the same serial`
}
