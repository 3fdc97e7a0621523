// A stack's state: where it is, what it holds, and the few repairs that are made to it.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import pLimit from 'p-limit'
import { parseJson, stringifyJson, tryParseJson, valueAt } from '../../support/json.js'
import { graceAfter } from '../../support/signals.js'
import type { PlanArguments } from '../cli/arguments.js'
import type { Cli } from '../cli/cli.js'
import type { UiEvent } from '../events/events.js'
import type { Import } from '../plan/import-file.js'
import { copyInstances, retireInstances, unparkInstances, type Retirement } from './instances.js'
import { HUNG_MS } from './lock.js'
import {
  dropNullIdentity,
  editState,
  parseState,
  setAttributes,
  type InstanceEdit,
  type State,
} from './state.js'

const ERRORED = 'errored.tfstate'

/** Reads and repairs state. Every write takes the lock, and none is forced. */
export class StateStore {
  private pulled: Promise<State> | undefined
  private rescued: string | undefined
  private readonly oneAtATime = pLimit(1)

  constructor(
    private readonly cli: Cli,
    private readonly args: PlanArguments,
    private readonly variablesFor: (command: string) => string[],
  ) {}

  read(): Promise<State> {
    this.pulled ??= this.pull().then(parseState)
    // A backend that is away may come back.
    this.pulled.catch(() => this.changed())
    return this.pulled
  }

  /** Makes the next `read` ask the backend again. */
  changed(): void {
    this.pulled = undefined
  }

  async untaint(address: string): Promise<void> {
    await this.write(['untaint'], [address])
  }

  async taint(address: string): Promise<void> {
    await this.write(['taint'], [address])
  }

  async import({ address, id }: Import): Promise<void> {
    await this.write(['import', '-input=false'], [address, id])
  }

  async edit(address: string, edit: InstanceEdit): Promise<void> {
    await this.rewrite((state) => editState(state, new Map([[address, edit]])))
  }

  /** Records objects as the text of another state has them. */
  async copyIn(addresses: readonly string[], source: string): Promise<void> {
    await this.rewrite((state) => copyInstances(source, state, addresses))
  }

  /** Takes out, or sets aside, objects that an apply has destroyed or replaced. */
  async retire(fates: ReadonlyMap<string, Retirement>): Promise<void> {
    await this.rewrite((state) => retireInstances(state, fates))
  }

  async unpark(): Promise<void> {
    await this.rewrite(unparkInstances)
  }

  /** Drops an address from state, and leaves its object alone. */
  async forget(address: string): Promise<void> {
    await this.write(['state', 'rm', `-backup=${this.cli.scratch.file('backup')}`], [address])
  }

  /** Removing and importing would do too, but a kill between the two would lose the object. */
  async dropNullIdentities(addresses: readonly string[]): Promise<void> {
    const edits = new Map(addresses.map((address) => [address, dropNullIdentity]))
    await this.rewrite((state) => editState(state, edits))
  }

  /** Sets some attributes of each address, and leaves the rest. */
  async set(values: ReadonlyMap<string, Record<string, unknown>>): Promise<void> {
    const edits = new Map([...values].map(([address, some]) => [address, setAttributes(some)]))
    await this.rewrite((state) => editState(state, edits))
  }

  /** The file in which an apply left state that it could not save, if there is one. */
  get unsavedFile(): string | undefined {
    const file = this.rescued ?? path.join(this.cli.directory, ERRORED)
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

  async pushUnsaved(file: string, signal: AbortSignal): Promise<void> {
    const args = [
      'state',
      'push',
      '-no-color',
      ...this.variablesFor('state'),
      ...this.args.locking,
      file,
    ]
    await this.cli.capture(args, { abandon: graceAfter(signal, HUNG_MS) })
    this.changed()
    rmSync(file === this.rescued ? path.dirname(file) : file, { recursive: true })
  }

  /**
   * If Terraform cannot even write `errored.tfstate`, it prints the whole state. That goes to a
   * file that outlives the run, and not to the log. Returns whether the event was such a dump.
   */
  rescueDump(event: UiEvent): boolean {
    if (event.type !== 'other' || event.kind !== 'log') return false
    const state = valueAt(parseJson(event.raw), 'state')
    if (state === undefined) return false
    const parent = path.dirname(this.cli.scratch.directory)
    this.rescued = path.join(mkdtempSync(path.join(parent, 'tf-recover-state-')), ERRORED)
    writeFileSync(this.rescued, stringifyJson(state), { mode: 0o600 })
    return true
  }

  /** One write, which the backend refuses if anyone else has written since the pull. */
  private async rewrite(edit: (state: string) => string): Promise<void> {
    await this.write(['state', 'push'], ['-'], edit(await this.pull()))
  }

  private pull(): Promise<string> {
    return this.cli.read(['state', 'pull', ...this.variablesFor('state')])
  }

  private async write(command: string[], operands: string[], input?: string): Promise<void> {
    const variables = this.variablesFor(command[0] ?? '')
    const flags = ['-no-color', '-lock-timeout=30s', ...this.args.locking, ...variables]
    try {
      await this.oneAtATime(() => this.cli.capture([...command, ...flags, ...operands], { input }))
    } finally {
      this.changed()
    }
  }
}
