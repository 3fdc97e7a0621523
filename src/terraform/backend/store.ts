// A stack's state: where it is, what it holds, and the few repairs that are made to it.
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import pLimit from 'p-limit'
import { messageOf } from '../../support/errors.js'
import { parseJson, stringifyJson, tryParseJson, valueAt } from '../../support/json.js'
import { graceAfter } from '../../support/signals.js'
import type { PlanArguments } from '../arguments/arguments.js'
import type { Cli } from '../cli/cli.js'
import type { UiEvent } from '../events/events.js'
import type { Operation } from '../events/operations.js'
import type { Import } from '../plan/import-file.js'
import type { Plan } from '../plan/plan.js'
import { withChanges, type StateChange } from '../state/changes.js'
import { HUNG_MS } from './lock.js'
import { asSuccessor, withOrigin, type Origin } from '../state/origin.js'
import { parseState, type State } from '../state/state.js'
import { Witness, type Applied, type OthersChange } from './witness.js'

const ERRORED = 'errored.tfstate'
/** How often an edit is made anew because others keep getting in first. */
const MOST_EDITS = 3

/** What `state push` says when the backend has a state that the given one must not overwrite. */
export const DIVERGED = /lineage|cannot (import|overwrite) .*serial/is

/** The texts of the states in a plan. Either rejects if the plan cannot be read. */
type PlanStates = Record<'priorState' | 'previousState', () => Promise<string | undefined>>

/**
 * Reads and repairs state. Every write takes the lock, none is forced, and none touches an address
 * that another run has written meanwhile.
 */
export class StateStore {
  private pulled: Promise<State> | undefined
  private readonly witness = new Witness()
  private lastApply: (() => Promise<Applied>) | undefined

  private dumped: string | undefined
  private readonly oneAtATime = pLimit(1)

  constructor(
    private readonly cli: Cli,
    private readonly args: PlanArguments,
    private readonly variablesFor: (command: string) => string[],
  ) {}

  read(): Promise<State> {
    this.pulled ??= this.oneAtATime(() => this.pull()).then(({ state }) => state)
    // A backend that is away may come back.
    this.pulled.catch(() => this.changed())
    return this.pulled
  }

  /** Makes the next `read` ask the backend again. */
  changed(): void {
    this.pulled = undefined
  }

  /** By address or `output.NAME`, what others have changed during this run, as of the last read. */
  get othersWork(): ReadonlyMap<string, OthersChange> {
    return this.witness.others
  }

  /** Hears of an apply that began with the states in its plan. They are read only if state is. */
  applied(plan: PlanStates, operations: readonly Operation[], details?: () => Promise<Plan>): void {
    this.lastApply = async () => ({
      prior: parseState((await plan.priorState()) ?? ''),
      previous: parseState((await plan.previousState()) ?? ''),
      operations,
      plan: await details?.().catch(() => undefined),
    })
  }

  /** The one way in which resources' entries are changed. `engine/act/state-writer.ts` is its only caller. */
  writeEntries(changes: readonly StateChange[]): Promise<void> {
    return this.oneAtATime(async () => {
      for (const change of changes) if (change.kind === 'import') await this.import(change)
      if (changes.some(({ kind }) => kind !== 'import')) await this.rewrite(changes)
    })
  }

  /** The file in which an apply left state that it could not save, if there is one. */
  get unsavedFile(): string | undefined {
    const file = this.dumped ?? path.join(this.cli.directory, ERRORED)
    return existsSync(file) ? file : undefined
  }

  /** Undefined if the file is no state. */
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

  /** The file is the only copy, so it is replaced whole or not at all. */
  markUnsaved(file: string, origin: Origin): void {
    const marked = `${file}.new`
    try {
      writeFileSync(marked, withOrigin(readFileSync(file, 'utf8'), origin), { mode: 0o600 })
      renameSync(marked, file)
    } finally {
      rmSync(marked, { force: true })
    }
  }

  /** The backend refuses it unless it still has the state `over`. */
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

  /** One write, which the backend refuses if anyone else has written since the pull. */
  private async rewrite(changes: readonly StateChange[]): Promise<void> {
    for (let tries = 1; ; tries++) {
      const text = withChanges((await this.pull()).text, changes)
      const edited = parseState(text)
      const addresses = this.witness.changedBy(edited)
      this.witness.claim(addresses)
      try {
        await this.run(['state', 'push'], ['-'], text)
        this.witness.take(edited)
        return
      } catch (error) {
        if (!DIVERGED.test(messageOf(error))) throw error
        this.witness.withdraw(addresses)
        if (tries === MOST_EDITS) throw error
      }
    }
  }

  private async import({ address, id }: Import): Promise<void> {
    await this.pull()
    this.witness.claim([address])
    await this.run(['import', '-input=false'], [address, id])
  }

  private async pull(): Promise<{ text: string; state: State }> {
    const text = await this.cli.read(['state', 'pull', ...this.variablesFor('state')])
    const state = parseState(text)
    const { lastApply } = this
    this.lastApply = undefined
    const applied = await lastApply?.().catch(() => undefined)
    // A plan that OpenTofu has encrypted does not say what its apply should have left.
    if (lastApply && !applied) this.witness.take(state)
    else this.witness.see(state, applied)
    return { text, state }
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
