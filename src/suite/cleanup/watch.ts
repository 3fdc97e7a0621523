// Under `cleanup`, the shim notes what each call does to its state, and keeps a copy of each apply's stack.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { StringDecoder } from 'node:string_decoder'
import { stripVTControlCharacters } from 'node:util'
import { reason } from '../../messages/reasons.js'
import type { LedgerEvent } from '../../record/events.js'
import { textIfThere } from '../../support/directory.js'
import { messageOf, unlessThrown } from '../../support/errors.js'
import { childrenOf, parseJson, stringifyJson, valueAt } from '../../support/json.js'
import { isOn, lastValue, spell, type Flag } from '../../terraform/arguments/flags.js'
import { isStream } from '../../terraform/arguments/read-once.js'
import { parseEvent } from '../../terraform/events/events.js'
import { workOf, type WorkEvent } from '../../terraform/events/operations.js'
import { readPlanArchive } from '../../terraform/plan/archive.js'
import { locationOf, stateFileOf } from '../../terraform/state/location.js'
import { stackOf } from '../../terraform/state/place.js'
import { settingsFor, type CallSettings } from '../exchange/settings.js'
import { ask } from '../shim/pass-through.js'
import { callerOf, type CallRequest, type Serve } from '../shim/request.js'
import { notedCalls, claimsOf, needsCleanup } from './claims.js'
import { StackCopy, type Recipe } from './copy.js'
import { copyOf, keptStateOf, notes, type CallEnd, type Note, type StateReading } from './notes.js'
import { readingIn } from './reading.js'
import { TestStates } from './test-states.js'

const WRITES_STATE = ['apply', 'destroy', 'import', 'state', 'taint', 'untaint', 'refresh']
const FOR_THE_DESTROY = ['var', 'var-file', 'parallelism']
const PROGRESS =
  /^((?:[^\s"]|"(?:[^"\\]|\\.)*")+)(?: \(deposed object \w+\))?: (Creating\.|Modifying\.|Destroying\.|Creation complete)/
const POLL_MS = 20

/** Runs the call through `serve`, and records it. A failure to record does not affect the call. */
export async function watchCall(request: CallRequest, serve: Serve): Promise<number> {
  const { exchange, directory, call, args } = request
  const settings = settingsFor(exchange, directory)
  const onlyReads = call.command === 'state' && args.some((word) => /^(list|show|pull)$/.test(word))
  if (!settings || !fs.existsSync(directory)) return serve(request)
  if (call.command === 'test') return watchTests(request, settings, serve)
  if (onlyReads || !WRITES_STATE.includes(call.command)) return serve(request)
  const watch = new Watch(request, settings)
  if (!request.launcher.isInherited) await watch.start()
  let exit = 1
  try {
    exit = await serve({ ...request, witness: watch })
    return exit
  } finally {
    await watch.end(exit)
    unlessThrown(() => discardCopies(exchange))
  }
}

class Watch {
  private readonly id: string
  private readonly copy: StackCopy
  private readonly stateFile: string | undefined
  private readonly location
  private flags: Flag[]
  /** Local state is held open: Terraform keeps writing to it after a test has deleted it. */
  private descriptor: number | undefined
  private timer: NodeJS.Timeout | undefined
  private readonly decoder = new StringDecoder()
  private partialLine = ''
  /** Where tf-recover put state that Terraform could not save. The file is deleted once pushed. */
  private unsavedFile: string | undefined
  private obstacle: CallEnd['obstacle']

  constructor(
    private readonly request: CallRequest,
    private readonly settings: CallSettings,
  ) {
    const { exchange, directory, call } = request
    this.id = request.launcher.remember('watch', randomUUID)
    this.copy = new StackCopy(copyOf(exchange, this.id))
    this.location = locationOf(request)
    this.flags = call.flags.filter(({ name }) => FOR_THE_DESTROY.includes(name))
    const own = lastValue(call.flags, 'state')
    if (this.location.type !== 'local') return
    this.stateFile = own ? path.resolve(directory, own) : stateFileOf(directory, this.location)
  }

  async start(): Promise<void> {
    const { request, settings, stateFile, location } = this
    const { call, directory, env, file } = request
    const isApply = call.subject === 'apply'
    if (isApply) {
      await this.keepCopy().catch((error: unknown) => {
        this.obstacle = reason('cleanup-not-kept', messageOf(error))
      })
    }
    const { test, likelyTest } = callerOf(request)
    const start = {
      place: stateFile ?? JSON.stringify(stackOf(location, env, directory)),
      ...{ directory, home: settings.stack.home, workspace: location.workspace, stateFile },
      ...{ engine: path.basename(file), test: test ?? likelyTest, isApply },
      isLockless: lastValue(call.flags, 'lock') === 'false',
      before: await this.read(),
    }
    this.send({ id: this.id, kind: 'started', start: { ...start, at: Date.now() } })
    if (stateFile === undefined) return
    const hold = () => unlessThrown(() => this.hold(stateFile))
    this.timer = setInterval(hold, POLL_MS)
    hold()
  }

  /** Opens the state file, again if replaced: Terraform deletes a new one that stays empty. */
  private hold(file: string): void {
    const held = this.descriptor
    if (held !== undefined && fs.fstatSync(held).ino === fs.statSync(file).ino) return
    this.descriptor = fs.openSync(file, 'r')
    if (held !== undefined) fs.closeSync(held)
  }

  /** Receives each ledger event of a call that tf-recover's engine carries out. */
  happened(event: LedgerEvent): void {
    const { id } = this
    if (event.type === 'operation-begun' && event.action !== 'read') {
      const { address, action } = event
      this.send({ id, kind: 'wrote', address, isCreate: action === 'create', at: Date.now() })
    } else if (
      event.type === 'operation-ended' &&
      event.action === 'create' &&
      event.outcome === 'complete'
    )
      this.send({ id, kind: 'finished-create', address: event.address })
    else if (event.type === 'process-started' && event.command === 'apply')
      this.send({ id, kind: 'launched', launch: event })
    else if (event.type === 'import-planned' && !event.isOwn)
      this.send({ id, kind: 'took-over', address: event.address })
    else if (event.type === 'conflict-predicted' && event.prediction.found === 'exists')
      this.send({ id, kind: 'took-over', address: event.prediction.address })
    else if (event.type === 'state-unsaved') this.unsavedFile = event.file
  }

  /** Receives the standard output of a call that passes straight through to Terraform. */
  printed(chunk: Buffer): void {
    const lines = (this.partialLine + this.decoder.write(chunk)).split('\n')
    this.partialLine = lines.pop() ?? ''
    const isJson = isOn(this.request.call.flags, 'json')
    for (const line of lines) {
      const work = isJson ? workOf(parseEvent(line)) : workIn(stripVTControlCharacters(line))
      if (work) this.happened(work)
    }
  }

  async end(exit: number): Promise<void> {
    const { exchange, directory } = this.request
    clearInterval(this.timer)
    const text = unlessThrown(() => this.localText())
    if (text)
      unlessThrown(() => fs.writeFileSync(keptStateOf(exchange, this.id), text, { mode: 0o600 }))
    const how = exit === 0 ? 'succeeded' : exit === 1 ? 'failed' : 'killed'
    const errored = this.unsavedFile ?? path.join(directory, 'errored.tfstate')
    const isUnsaved = exit !== 0 && fs.existsSync(errored)
    const end: CallEnd = { how, isUnsaved, obstacle: this.obstacle, after: await this.read(text) }
    this.send({ id: this.id, kind: 'ended', end })
  }

  private send(note: Note): void {
    unlessThrown(() => notes(this.request.exchange).send(note))
  }

  private async keepCopy(): Promise<void> {
    const { call, directory } = this.request
    const [plan] = call.operands
    if (plan !== undefined) {
      const file = path.join(this.copy.folder, 'plan.tfvars.json')
      const variables = await this.variablesOf(path.resolve(directory, plan))
      fs.mkdirSync(this.copy.folder, { mode: 0o700 })
      fs.writeFileSync(file, stringifyJson(Object.fromEntries(variables)), { mode: 0o600 })
      this.flags = [...this.flags, { name: 'var-file', value: file }]
    }
    this.copy.make(recipeOf(this.request, this.flags), this.settings)
  }

  private async variablesOf(plan: string): Promise<Iterable<[string | number, unknown]>> {
    const archive = readPlanArchive(fs.readFileSync(plan))
    if (archive) return archive.variables
    const shown = parseJson(await this.ask(this.request, ['show', '-json'], plan))
    return childrenOf(valueAt(shown, 'variables')).map(([name, one]) => [
      name,
      valueAt(one, 'value'),
    ])
  }

  private localText(): string | undefined {
    const { stateFile, descriptor } = this
    if (stateFile === undefined) return undefined
    const isRemoved = descriptor !== undefined && !fs.existsSync(stateFile)
    return isRemoved ? fs.readFileSync(descriptor, 'utf8') : textIfThere(stateFile)
  }

  /** Undefined if state cannot be read. */
  private async read(
    text = unlessThrown(() => this.localText()),
  ): Promise<StateReading | undefined> {
    const { request } = this
    const { call, directory } = request
    if (lastValue(call.flags, 'state-out') !== undefined) return undefined
    const local = text === undefined ? undefined : readingIn(text)
    if (local ?? lastValue(call.flags, 'state') !== undefined) return local
    try {
      if (!fs.existsSync(directory)) {
        const copy = this.copy.open()
        const call = { ...request.call, chdir: copy.directory }
        return readingIn(await this.ask({ ...request, ...copy, call }, ['state', 'pull']))
      }
      // `state pull` also reads the directory's files, and would drain a pipe before the call.
      const isPiped = fs.readdirSync(directory).some((name) => isStream(path.join(directory, name)))
      return isPiped ? undefined : readingIn(await this.ask(request, ['state', 'pull']))
    } catch {
      return undefined
    }
  }

  /** Retries with variables, which a backend or encryption may need but most versions reject. */
  private ask(request: CallRequest, command: string[], ...operands: string[]): Promise<string> {
    const variables = spell(this.flags.filter(({ name }) => name.startsWith('var')))
    return ask(request, ...command, ...operands).catch((error: unknown) => {
      if (variables.length === 0) throw error
      return ask(request, ...command, ...variables, ...operands)
    })
  }
}

/** The operation that a line of Terraform's plain output reports, if any. */
function workIn(line: string): WorkEvent | undefined {
  const [, address, words] = PROGRESS.exec(line) ?? []
  if (address === undefined) return undefined
  const what = { address, action: words?.startsWith('Creat') ? 'create' : 'update', at: Date.now() }
  if (words === 'Creation complete')
    return { type: 'operation-ended', ...what, outcome: 'complete' }
  return { type: 'operation-begun', ...what }
}

function recipeOf({ file, cwd, directory, env }: CallRequest, flags: Flag[]): Recipe {
  // Resolve symlinks, because Terraform resolves `..` from the real directory.
  return { file, cwd, directory: fs.realpathSync(directory), env, flags }
}

async function watchTests(request: CallRequest, settings: CallSettings, serve: Serve) {
  const flags = request.call.flags.filter(({ name }) => FOR_THE_DESTROY.includes(name))
  const states = new TestStates(request.exchange, recipeOf(request, flags), settings, randomUUID())
  const chunks: Record<'out' | 'err', Buffer[]> = { out: [], err: [] }
  const witness = {
    printed: (chunk: Buffer) => chunks.out.push(chunk),
    complained: (chunk: Buffer) => chunks.err.push(chunk),
  }
  const exit = await states.during(() => serve({ ...request, witness }))
  const printed = [chunks.out, chunks.err].map((all) => Buffer.concat(all).toString()).join('\n')
  unlessThrown(() => states.note(printed))
  return exit
}

/** A copy holds credentials and providers, so it is kept only while it may be needed. */
function discardCopies(exchange: string): void {
  const calls = notedCalls(notes(exchange).read())
  const ended = calls.filter(({ end }) => end)
  // A running call's outcome is unknown, so keep the copies that earlier calls would need too.
  const claims = [...claimsOf(calls), ...claimsOf(ended)].filter(needsCleanup)
  const needed = new Set(claims.flatMap(({ apply, last }) => [apply?.id, last.id]))
  for (const { id } of ended.filter((one) => !needed.has(one.id))) {
    new StackCopy(copyOf(exchange, id)).remove()
    fs.rmSync(keptStateOf(exchange, id), { force: true })
  }
}
