// One stack's journal during one run: when it is read, and when it is written. A store that fails
// costs a warning, and leaves the run as careful as it is with no journal.
import { createHash, randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import pLimit from 'p-limit'
import type { Journal, OperationEntry, RunEntry } from '../../journal/format.js'
import type { Journals } from '../../journal/journals.js'
import type { Run } from '../../runtime/runtime.js'
import { secretsOfPlan } from '../../secrets/found.js'
import { relativePath } from '../../settings/settings.js'
import { messageOf, unlessThrown } from '../../support/errors.js'
import { cached, once } from '../../support/lazy.js'
import { timeLimit } from '../../support/signals.js'
import { untilAborted } from '../../support/until-aborted.js'
import { writtenIn } from '../../terraform/hcl/parser.js'
import type { SavedPlan, Stack } from '../../terraform/stack.js'
import { stackOf } from '../../terraform/state/place.js'
import { earlierIn, HEARTBEAT_MS, type Earlier } from './earlier.js'
import { isApplying, snapshotOf, type Facts } from './snapshot.js'
import { hasLateSecret, valuesOf } from './values.js'
import { writesOf } from './writes.js'

/** How long a store may take, and how long once it has failed to answer in that time. */
const [PATIENCE_MS, LESS_PATIENCE_MS] = [10_000, 2000]
/** An apply that ends sooner than the first of these pays for no write of its results. */
const [FIRST_WRITE_MS, NEXT_WRITE_MS] = [3000, 5000]
/** How long a write waits for the plan's values, which take a process to read. */
const VALUES_WAIT_MS = 3000
/** What was read longer ago than this may have been written over since. */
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
  /** Their new objects' IDs may hold a secret that nothing can recognise. */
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

  /** What other runs have left, and this one has not dealt with. */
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
    // A process that finishes a run goes on with that run's entry.
    const [opened] = ledger.all('journal-opened')
    this.id = opened?.run ?? randomBytes(8).toString('hex')
    const known = this.stored?.runs.map(({ id }) => id) ?? []
    if (!opened) ledger.append({ type: 'journal-opened', run: this.id, known })
  }

  /** With `ifOld`, only if another run has had the time to write it. Resolves to whether one has. */
  async readAgain(ifOld = false): Promise<boolean> {
    const { key, run } = this
    if (key === undefined || (ifOld && run.runtime.clock.now() - this.readAt < FRESH_MS))
      return false
    const before = JSON.stringify(this.earlier)
    await this.take(this.read(key))
    return JSON.stringify(this.earlier) !== before
  }

  /** Stores what an apply is about to do, and from then on its results. */
  async beforeApply(saved: SavedPlan): Promise<void> {
    const { ledger, runtime } = this.run
    if (!this.isOpen) return
    const planned = await writesOf(saved)
    // A write that is under way may be reading state, which the apply would change under it.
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

  /** For a process that finishes a run: the plan whose apply it follows. */
  rejoins(saved: SavedPlan): void {
    this.unread.push(saved)
  }

  /** Stores how the run has ended, unless it has changed nothing that a later run could miss. */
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

  /** An apply's first operation shows that the lock is its own, which a later run needs to release it. */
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

  /** It never rejects. */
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
    // Reading it takes a process, and a green run leaves nothing of its own that rests on it.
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
    // Reading the plan takes a process, and only serves to tell which part of it is done.
    const mayBePartly = (['operation-ended', 'found-done', 'failure-seen'] as const).some((type) =>
      ledger.has(type),
    )
    return {
      ...{ id: this.id, job: this.journals.facts.job, now: runtime.clock.now() },
      ...{ ending, state, unsaved, othersWork: stack.state.othersWork },
      reviewed: mayBePartly && ending !== 'green' ? await this.reviewed?.details() : undefined,
      holder: stack.lock.ownHolder(),
      valuesAt: (address) => this.values.get(address)?.(),
      holdsSecret: this.holdsSecret,
      mayStoreNewId: (address) =>
        this.values.has(address)
          ? !this.withLateSecrets.has(address)
          : this.journals.facts.isEncrypted,
    }
  }

  private readonly holdsSecret = (text: string) => this.run.runtime.secrets.redact(text) !== text

  /** The plan also tells which of the IDs are secret, so this comes before any is stored in clear. */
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
      }
    })
    await untilAborted(Promise.allSettled(reading), timeLimit(VALUES_WAIT_MS, stop))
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

const NOTHING: Earlier = { runs: [], operations: [], plans: [] }
