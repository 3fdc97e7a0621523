// A stack's state: where it is, what it holds, and the few repairs that are made to it.
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { intersection } from 'es-toolkit/array'
import pLimit from 'p-limit'
import { messageOf, unlessThrown } from '../../support/errors.js'
import { parseJson, stringifyJson, tryParseJson, valueAt } from '../../support/json.js'
import { graceAfter } from '../../support/signals.js'
import type { PlanArguments } from '../arguments/arguments.js'
import type { Cli } from '../cli/cli.js'
import type { UiEvent } from '../events/events.js'
import type { Operation } from '../events/operations.js'
import type { Import } from '../plan/import-file.js'
import type { Plan } from '../plan/plan.js'
import { withChanges, type StateChange } from '../state/changes.js'
import { locationOf, stateFileOf } from '../state/location.js'
import { asSuccessor, withOrigin, type Origin } from '../state/origin.js'
import { isPlainState, isSameVersion, parseState, recordsOf, type State } from '../state/state.js'
import { HUNG_MS } from './lock.js'
import { differing, Witness, type WitnessedApply, type OthersChange } from './witness.js'

const ERRORED = 'errored.tfstate'
/** How many times an edit is tried when other runs keep writing state between pull and push. */
const MOST_EDITS = 3
const BACKEND_BLOCK =
  /\b(?:(?:backend|state_store)\s*"?\w+"?|cloud)\s*\{|"(?:backend|state_store|cloud)"\s*:/

/** What `state push` says when the backend has a state that the given one must not overwrite. */
export const DIVERGED = /lineage|cannot (import|overwrite) .*serial/is

/** The two states stored in a plan file. Both reject if the plan cannot be read. */
type PlanStates = Record<'priorState' | 'previousState', () => Promise<State>>

/** The progress of one `writeEntries` list, kept so that a retry does not repeat a change. */
interface Attempt {
  leftOut: Map<string, string>
  imported: Set<string>
  /** Whether a state already contains the last push. A push can fail after the backend saved it. */
  hasLanded?: (state: State) => boolean
}

/**
 * Reads and repairs state. Every write takes the lock, none is forced, and none touches an address
 * that another run has written meanwhile.
 */
export class StateStore {
  private pulled: Promise<State> | undefined
  private lastRead: State | undefined
  private readonly witness = new Witness()
  private lastApply: (() => Promise<WitnessedApply>) | undefined

  private dumped: string | undefined
  private readonly attempts = new WeakMap<readonly StateChange[], Attempt>()
  private readonly oneAtATime = pLimit(1)

  constructor(
    private readonly cli: Cli,
    private readonly args: PlanArguments,
    private readonly variablesFor: (command: string) => string[],
    private readonly rootMentions: (word: RegExp) => boolean,
  ) {}

  read(): Promise<State> {
    this.pulled ??= this.oneAtATime(() => this.pull()).then(({ state }) => state)
    // Do not cache a failed pull: the backend may become reachable again.
    this.pulled.catch(() => this.changed())
    return this.pulled
  }

  /** Makes the next `read` ask the backend again. */
  changed(): void {
    this.pulled = undefined
  }

  /** Like `changed`, but keeps the cache if a new plan's state has the same lineage and serial. */
  changedUnless(planned: State): void {
    const { lastRead, lastApply } = this
    const isKnown = lastRead && !lastApply && isSameVersion(planned, lastRead)
    this.pulled = isKnown ? Promise.resolve(lastRead) : undefined
  }

  /** By address or `output.NAME`, what others have changed during this run, as of the last read. */
  get othersWork(): ReadonlyMap<string, OthersChange> {
    return this.witness.others
  }

  /**
   * Records an apply, so that the next pull can tell its changes from another run's. The states in
   * its plan are only read at that pull.
   */
  applied(plan: PlanStates, operations: readonly Operation[], details?: () => Promise<Plan>): void {
    this.lastApply = async () => ({
      prior: await plan.priorState(),
      previous: await plan.previousState(),
      operations,
      plan: await details?.().catch(() => undefined),
    })
  }

  /**
   * The only way to change resources in state. Resolves to the skipped addresses, with the reason
   * for each. After a rejection, calling it again with the same array repeats no change.
   */
  writeEntries(changes: readonly StateChange[]): Promise<Map<string, string>> {
    return this.oneAtATime(async () => {
      const attempt: Attempt = this.attempts.get(changes) ?? {
        leftOut: new Map(),
        imported: new Set(),
      }
      this.attempts.set(changes, attempt)
      for (const change of changes) if (change.kind === 'import') await this.import(change, attempt)
      await this.rewrite(
        changes.filter(({ kind }) => kind !== 'import'),
        attempt,
      )
      return attempt.leftOut
    })
  }

  /** The file in which an apply left state that it could not save, if there is one. */
  get unsavedFile(): string | undefined {
    const file = this.dumped ?? path.join(this.cli.directory, ERRORED)
    return existsSync(file) ? file : undefined
  }

  /** Undefined if the file cannot be parsed as a state. */
  readUnsaved(file: string): State | undefined {
    try {
      return parseState(readFileSync(file, 'utf8'))
    } catch {
      return undefined
    }
  }

  isEncrypted(file: string): boolean {
    return valueAt(tryParseJson(readFileSync(file, 'utf8')), 'encrypted_data') !== undefined
  }

  /** Adds `origin` to unsaved state. The file is the only copy, so it is replaced atomically. */
  markUnsaved(file: string, origin: Origin): void {
    const marked = `${file}.new`
    try {
      writeFileSync(marked, withOrigin(readFileSync(file, 'utf8'), origin), { mode: 0o600 })
      renameSync(marked, file)
    } finally {
      rmSync(marked, { force: true })
    }
  }

  /** Pushes unsaved state. The push is refused unless the backend still holds the state `over`. */
  async pushUnsaved(file: string, signal: AbortSignal, over: State): Promise<void> {
    const flags = ['-no-color', ...this.variablesFor('state'), ...this.args.locking]
    const input = asSuccessor(readFileSync(file, 'utf8'), over)
    const abandon = graceAfter(signal, HUNG_MS)
    await this.cli.capture(['state', 'push', ...flags, '-'], { input, abandon })
    this.witness.take(parseState(input))
    this.changed()
    rmSync(file === this.dumped ? path.dirname(file) : file, { recursive: true })
  }

  /**
   * If Terraform cannot even write `errored.tfstate`, it prints the whole state. That goes to a
   * file that outlives the run, and not to the log. Returns whether the event was such a dump.
   */
  saveDump(event: UiEvent): boolean {
    if (event.type !== 'other' || event.kind !== 'log') return false
    const state = valueAt(parseJson(event.raw), 'state')
    if (state === undefined) return false
    const parent = path.dirname(this.cli.scratch.directory)
    this.dumped = path.join(mkdtempSync(path.join(parent, 'tf-recover-state-')), ERRORED)
    writeFileSync(this.dumped, stringifyJson(state), { mode: 0o600 })
    return true
  }

  /** Makes the changes in one `state push`, which is refused if state changed since the pull. */
  private async rewrite(changes: readonly StateChange[], attempt: Attempt): Promise<void> {
    const { leftOut } = attempt
    const open = () => changes.filter(({ address }) => !leftOut.has(address))
    for (let tries = 1; open().length > 0; tries++) {
      const pulled = await this.pull()
      if (attempt.hasLanded?.(pulled.state)) return
      for (const { address } of changes) this.leaveToOthers(address, attempt)
      const { text, leftOut: unfit } = withChanges(pulled.text, open())
      for (const entry of unfit) leftOut.set(...entry)
      if (open().length === 0) return

      const edited = parseState(text)
      const addresses = this.witness.changedBy(edited)
      this.witness.claim(addresses)
      attempt.hasLanded = (now) =>
        now.serial >= edited.serial &&
        intersection(addresses, differing(recordsOf(now), recordsOf(edited))).length === 0
      try {
        await this.run(['state', 'push'], ['-'], text)
        this.witness.take(edited)
        return
      } catch (error) {
        if (!DIVERGED.test(messageOf(error))) throw error
        attempt.hasLanded = undefined
        this.witness.withdraw(addresses)
        if (tries === MOST_EDITS) throw error
      }
    }
  }

  private async import({ address, id }: Import, attempt: Attempt): Promise<void> {
    if (attempt.imported.has(address)) return
    await this.pull()
    if (this.leaveToOthers(address, attempt)) return
    this.witness.claim([address])
    attempt.imported.add(address)
    await this.run(['import', '-input=false'], [address, id]).catch(async (error: unknown) => {
      // The backend may have saved the import even though the command failed.
      const { instances } = (await this.pull()).state
      if (instances.some((one) => one.address === address && !one.deposed)) return
      attempt.leftOut.set(address, `its import failed: ${messageOf(error)}`)
    })
  }

  private leaveToOthers(address: string, { leftOut }: Attempt): boolean {
    const isTheirs = this.witness.others.has(address)
    if (isTheirs)
      leftOut.set(address, `Another run has changed ${address} in state, so it was left alone.`)
    return isTheirs
  }

  private async pull(): Promise<{ text: string; state: State }> {
    const text =
      this.localText() ?? (await this.cli.read(['state', 'pull', ...this.variablesFor('state')]))
    const state = (this.lastRead = parseState(text))
    const { lastApply } = this
    this.lastApply = undefined
    const applied = await lastApply?.().catch(() => undefined)
    // If the plan is unreadable (OpenTofu encrypts it), assume that our apply made every change.
    if (lastApply && !applied) this.witness.take(state)
    else this.witness.see(state, applied)
    return { text, state }
  }

  /** A plain local state is read from its file, which saves a process that hashes every provider. */
  private localText(): string | undefined {
    const location = locationOf(this.cli)
    // If a backend is configured but `init` has not recorded it, a local state file may be stale.
    if (location.type !== 'local' || (!location.config && this.rootMentions(BACKEND_BLOCK)))
      return undefined
    const text = unlessThrown(() => readFileSync(stateFileOf(this.cli.directory, location), 'utf8'))
    return text && isPlainState(text) ? text : undefined
  }

  private async run(command: string[], operands: string[], input?: string): Promise<void> {
    const variables = this.variablesFor(command[0] ?? '')
    const flags = ['-no-color', '-lock-timeout=30s', ...this.args.locking, ...variables]
    try {
      await this.cli.capture([...command, ...flags, ...operands], { input })
    } finally {
      this.changed()
    }
  }
}
