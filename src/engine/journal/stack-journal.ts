// Reads and writes one stack's journal during one run. If the store fails, the run warns and is as
// careful as it would be with no journal.
import { createHash, randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import pLimit from 'p-limit'
import type { Journal, OperationEntry, RunEntry } from '../../journal/format.js'
import type { Journals } from '../../journal/journals.js'
import { inputsOf } from '../../platforms/inputs.js'
import type { Run } from '../../runtime/runtime.js'
import { secretsOfPlan } from '../../secrets/found.js'
import { relativePath } from '../../settings/settings.js'
import { messageOf, unlessThrown } from '../../support/errors.js'
import { cached, once } from '../../support/lazy.js'
import { timeLimit } from '../../support/signals.js'
import { untilAborted } from '../../support/until-aborted.js'
import { writtenIn } from '../../terraform/hcl/parser.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { SavedPlan, Stack } from '../../terraform/stack.js'
import { stackOf } from '../../terraform/state/place.js'
import { earlierIn, HEARTBEAT_MS, type Earlier } from './earlier.js'
import { isApplying, snapshotOf, type Facts } from './snapshot.js'
import { hasLateSecret, valuesOf } from './values.js'
import { writesOf } from './writes.js'

/** The timeout for a call to the store, and the shorter one used after a call has timed out. */
const [PATIENCE_MS, LESS_PATIENCE_MS] = [10_000, 2000]
/** The delays before an apply's first and later progress writes. A short apply needs none. */
const [FIRST_WRITE_MS, NEXT_WRITE_MS] = [3000, 5000]
/** How long a write waits for the plan's values, which need a `show` process. */
const VALUES_WAIT_MS = 3000
/** A journal read longer ago than this may have been overwritten since. */
const FRESH_MS = 20_000
const [BACKEND_POLL_MS, LOCK_POLL_MS] = [25, 250]

export class StackJournal {
  private key: string | undefined
  private id = ''
  private stored: Journal | undefined
  private readAt = 0
  private written = { at: 0, text: '' }
  private hasWriteFailed = false
  private patienceMs = PATIENCE_MS
  private writing: AbortController | undefined
  private reviewed: SavedPlan | undefined
  /** The plans that were applied, and whose values are not in `values` yet. */
  private readonly unread: SavedPlan[] = []
  private readonly values = new Map<string, () => OperationEntry['values']>()
  private readonly inputs = new Map<string, () => ReturnType<Facts['inputsAt']>>()
  /** Addresses whose new object's ID may contain a secret that redaction does not know. */
  private readonly withLateSecrets = new Set<string>()
  private readonly firstReads = new Map<string, Promise<Journal | undefined>>()
  private readonly oneAtATime = pLimit(1)

  constructor(
    private readonly run: Run & { stack: Stack },
    readonly journals: Journals,
  ) {}

  get isOpen(): boolean {
    return this.key !== undefined
  }

  /** Whether the next run can be expected to know what this one has done. */
  get reachesNextRun(): boolean {
    return this.isOpen && !this.hasWriteFailed
  }

  /** The unfinished work of other runs that this run has not dealt with. */
  get earlier(): Earlier {
    return earlierIn(this.stored, this.id, this.run.ledger.events)
  }

  /** `init` sets the backend up before it installs the providers, so the read can start that early. */
  async readDuring(init: Promise<void>): Promise<void> {
    const timer = setInterval(() => {
      const key = unlessThrown(() => this.keyOf(true))
      if (key === undefined) return
      clearInterval(timer)
      this.firstRead(key).catch(() => undefined)
    }, BACKEND_POLL_MS)
    await init.finally(() => clearInterval(timer))
  }

  /** To be called once the backend and the workspace are settled. */
  async open(reviewed?: SavedPlan): Promise<void> {
    const { ledger } = this.run
    this.key = this.keyOf(this.journals.facts.skipsLocalState)
    this.reviewed = reviewed
    if (this.key === undefined) return
    await this.take(this.firstRead(this.key))
    // A process that takes over a run continues that run's entry.
    const [opened] = ledger.all('journal-opened')
    this.id = opened?.run ?? randomBytes(8).toString('hex')
    const known = this.stored?.runs.map(({ id }) => id) ?? []
    if (!opened) ledger.append({ type: 'journal-opened', run: this.id, known })
  }

  /** Resolves to whether the journal changed. With `ifOld`, skips the read if the last is fresh. */
  async readAgain(ifOld = false): Promise<boolean> {
    const { key, run } = this
    if (key === undefined || (ifOld && run.runtime.clock.now() - this.readAt < FRESH_MS))
      return false
    const before = JSON.stringify(this.earlier)
    await this.take(this.read(key))
    return JSON.stringify(this.earlier) !== before
  }

  /** Stores what an apply is about to do, and then keeps storing its results. */
  async beforeApply(saved: SavedPlan): Promise<void> {
    const { ledger, runtime } = this.run
    if (!this.isOpen) return
    const planned = await writesOf(saved)
    // Queue behind any journal write in progress, which may be reading state that
    // the apply changes.
    await this.oneAtATime(async () => {
      ledger.append({ type: 'apply-begun', at: runtime.clock.now(), ...planned })
      if (planned.writes.length > 0) await this.write(undefined, runtime.cancel)
    })
    if (planned.writes.length > 0) this.unread.push(saved)
    this.writing?.abort()
    this.writing = new AbortController()
    void this.keepWriting(this.writing.signal)
    if (this.journals.facts.isEncrypted && planned.writes[0])
      void this.proveLock(this.writing.signal)
  }

  /** Registers the plan of an apply that this process has taken over from another. */
  rejoins(saved: SavedPlan): void {
    this.unread.push(saved)
  }

  /** Stores how the run ended, unless the run did nothing that a later run needs to know. */
  async close(ending: 'green' | 'red'): Promise<void> {
    const { ledger, settings, runtime } = this.run
    this.writing?.abort()
    const news = ['apply-begun', 'lock-left', 'leftovers-closed', 'leftover-state-closed'] as const
    const hasNews = [...news, 'state-write-begun' as const].some((type) => ledger.has(type))
    if (!this.isOpen || settings.command === 'plan' || !hasNews) return
    await this.oneAtATime(async () => {
      if (ending === 'red') await this.readValues(runtime.forceStop)
      await this.write(ending, runtime.forceStop)
    })
  }

  /** Writes once an operation proves that the apply holds the lock, so a later run may free it. */
  private async proveLock(stop: AbortSignal): Promise<void> {
    const { ledger, runtime } = this.run
    const before = ledger.all('operation-begun').length
    while (!stop.aborted && isApplying(ledger) && ledger.all('operation-begun').length === before)
      await runtime.clock.sleep(LOCK_POLL_MS, stop)
    await this.oneAtATime(async () => {
      if (!stop.aborted && isApplying(ledger)) await this.write(undefined, stop)
    })
  }

  private async keepWriting(stop: AbortSignal): Promise<void> {
    const { clock } = this.run.runtime
    await clock.sleep(FIRST_WRITE_MS, stop)
    while (!stop.aborted) {
      await this.oneAtATime(async () => {
        await this.readValues(stop)
        if (!stop.aborted) await this.write(undefined, stop)
      })
      await clock.sleep(NEXT_WRITE_MS, stop)
    }
  }

  /** Never rejects: a failed write only gives a warning. */
  private async write(ending: Facts['ending'], stop: AbortSignal): Promise<void> {
    const { ledger, runtime } = this.run
    try {
      const facts = await this.facts(ending)
      const snapshot = () => ({ ...snapshotOf(ledger, this.earlier, facts), stack: this.key ?? '' })
      const text = JSON.stringify(snapshotOf(ledger, NOTHING, { ...facts, now: 0 }))
      const isHeartbeat =
        isApplying(ledger) && facts.now - this.written.at >= HEARTBEAT_MS - NEXT_WRITE_MS
      if (text === this.written.text && !isHeartbeat) return
      // After an apply the lock is free, and another run may have come and gone.
      const isCleanEnd = ending === 'green' && !ledger.has('failure-seen')
      if (!isApplying(ledger) && !isCleanEnd) await this.readAgain()
      await this.ask((signal) => this.journals.write(snapshot(), signal), stop)
      this.written = { at: runtime.clock.now(), text }
      this.hasWriteFailed = false
    } catch (error) {
      if (stop.aborted && !ending) return
      this.hasWriteFailed = true
      this.warn(`could not be written, so the next run may not know what this one has done`, error)
    }
  }

  private async facts(ending: Facts['ending']): Promise<Facts> {
    const { stack, ledger, runtime } = this.run
    const last = ledger.events.findLast(({ type }) => /^apply-(begun|saved)$/.test(type))
    const isSaved = last?.type !== 'apply-begun' && stack.state.unsavedFile === undefined
    // Reading state costs a process, and a successful run needs it only for other runs' entries.
    const isNeeded = ending !== 'green' || this.earlier.operations.length > 0
    const hasFailed = ending !== undefined || ledger.has('failure-seen')
    const reading = isSaved && isNeeded && hasFailed ? stack.state.read() : undefined
    const state =
      reading && (await this.ask(() => reading, runtime.forceStop).catch(() => undefined))
    const file = ledger.has('apply-begun') ? stack.state.unsavedFile : undefined
    const unsaved: RunEntry['unsaved'] =
      file !== undefined && last?.type === 'apply-begun'
        ? { text: this.journals.facts.isEncrypted ? readFileSync(file, 'utf8') : undefined }
        : undefined
    // Reading the plan costs a process, and is needed only to tell which part of it is done.
    const mayBePartly = (['operation-ended', 'found-done', 'failure-seen'] as const).some((type) =>
      ledger.has(type),
    )
    return {
      ...{ id: this.id, job: this.journals.facts.job, now: runtime.clock.now() },
      ...{ ending, state, unsaved, othersWork: stack.state.othersWork },
      reviewed: mayBePartly && ending !== 'green' ? await this.reviewed?.details() : undefined,
      holder: stack.lock.ownHolder(),
      valuesAt: (address) => this.values.get(address)?.(),
      inputsAt: (address) => this.inputs.get(address)?.(),
      holdsSecret: this.holdsSecret,
      mayStoreNewId: (address) =>
        this.values.has(address)
          ? !this.withLateSecrets.has(address)
          : this.journals.facts.isEncrypted,
    }
  }

  private readonly holdsSecret = (text: string) => this.run.runtime.secrets.redact(text) !== text

  /** Also learns the plan's secrets, so it must run before any ID is stored unencrypted. */
  private async readValues(stop: AbortSignal): Promise<void> {
    const reading = this.unread.map(async (saved) => {
      const [plan, configuration] = await Promise.all([
        saved.details(),
        this.run.stack.sources.configuration(),
      ])
      if (!this.unread.includes(saved)) return
      this.unread.splice(this.unread.indexOf(saved), 1)
      this.run.runtime.secrets.add(secretsOfPlan(plan))
      for (const change of plan.changes) {
        if (change.deposed || !/^(create|update|replace)$/.test(change.action)) continue
        const written = writtenIn(configuration.resource(change.address))
        if (hasLateSecret(change, written)) this.withLateSecrets.add(change.address)
        this.values.set(
          change.address,
          once(() => valuesOf(change, this.holdsSecret)),
        )
        this.inputs.set(
          change.address,
          once(() => this.storableInputs(change)),
        )
      }
    })
    await untilAborted(Promise.allSettled(reading), timeLimit(VALUES_WAIT_MS, stop))
  }

  /** Undefined if they cannot be read, or if others could guess a weak secret from their digest. */
  private storableInputs({ type, after }: ResourceChange): ReturnType<Facts['inputsAt']> {
    const inputs = unlessThrown(() => inputsOf(type, after, this.run.settings.directory))
    if (!inputs) return undefined
    const { texts, ...stored } = inputs
    const { secrets } = this.run.runtime
    const isSafe = this.journals.facts.isEncrypted || !texts.some((one) => secrets.areIn(one))
    return isSafe ? stored : undefined
  }

  private keyOf(skipsLocal: boolean): string | undefined {
    const { stack, settings, runtime } = this.run
    const here = stack.sources.stateLocation()
    if (here.type === 'local' && skipsLocal) return undefined
    const location = { ...here, workspace: settings.workspace ?? here.workspace }
    const name = relativePath(settings.root, settings.stack?.home ?? settings.directory)
    const which = stackOf(location, runtime.env, name, settings.directory)
    return createHash('sha256').update(JSON.stringify(which)).digest('hex').slice(0, 24)
  }

  private firstRead(key: string): Promise<Journal | undefined> {
    return cached(this.firstReads, key, () => this.read(key))
  }

  private read(key: string): Promise<Journal | undefined> {
    const { clock, forceStop } = this.run.runtime
    this.readAt = clock.now()
    return this.ask((signal) => this.journals.read(key, signal), forceStop)
  }

  private async take(reading: Promise<Journal | undefined>): Promise<void> {
    try {
      this.stored = (await reading) ?? this.stored
    } catch (error) {
      this.warn('is not used, so this run does not know what the last one has left', error)
    }
  }

  private async ask<T>(call: (signal: AbortSignal) => Promise<T>, stop: AbortSignal): Promise<T> {
    const { patienceMs } = this
    const late = timeLimit(patienceMs)
    const answer = call(AbortSignal.any([stop, late]))
    await untilAborted(Promise.allSettled([answer]), late)
    if (!late.aborted) return answer
    this.patienceMs = LESS_PATIENCE_MS
    throw new Error('there was no answer in time')
  }

  private warn(what: string, error: unknown): void {
    const { ledger } = this.run
    const start = `The journal in ${this.journals.facts.storeName} ${what}`
    if (ledger.all('notice').some(({ text }) => text.startsWith(start))) return
    ledger.notice('warning', `${start}: ${messageOf(error).replace(/\.$/, '')}.`)
  }
}

const NOTHING: Earlier = { runs: [], operations: [], plans: [], inputs: [] }
