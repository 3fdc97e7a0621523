import { attribute, withOwnAddress } from '../attribute.js'
import { resourceOf } from '../message.js'
import { isSameVendor } from '../rules/grants.js'
import type { Change, Circumstances, Diagnostic, Fresh } from '../types.js'
import { detach, RecentMap } from './bounded.js'
import type { LogEvent } from './events.js'
import { RecentWork } from './recent-work.js'
import { mayGoOn, rejoin } from './rejoin.js'
import type { Found } from './text-diagnostic.js'

const MOST_DESTROYED = 20_000
const MOST_UNFINISHED = 1000
const MOST_HELD = 200
const MOST_HELD_TEXT = 2_000_000

interface Operation {
  /** True if Terraform said that the operation failed; false if it just never reported the end. */
  hasErrored: boolean
  operation?: Change
  /** The ID of the object that is being updated or deleted. */
  id?: string
  /** The object that was created just before the operation began. */
  follows?: Fresh
}

/** Follows one writer's Terraform runs, to give each diagnostic its address and circumstances. */
export class RunTracker {
  private phase: Circumstances['phase']
  private readonly destroyed = new RecentMap<true>(MOST_DESTROYED)
  private readonly refreshed = new RecentMap<true>(MOST_UNFINISHED)
  private readonly unfinished = new RecentMap<Operation>(MOST_UNFINISHED)
  /** The operations that an error has accounted for. */
  private readonly explained = new RecentMap<Operation>(MOST_UNFINISHED)
  private readonly work = new RecentWork()
  /** Errors held back, because their addresses depend on errors that are still to come. */
  private held: Found[] = []
  private heldSize = 0
  private failed = false
  /** How many deletes and updates this run has begun or finished. */
  private changes = 0

  constructor(
    private readonly emit: (diagnostic: Diagnostic, circumstances: Circumstances) => void,
    private readonly rejoins: boolean,
  ) {}

  /** Whether the next diagnostic may be a part of the last. */
  get awaitsMore(): boolean {
    return this.rejoins && this.phase !== undefined && mayGoOn(this.held)
  }

  /** Roughly how many characters are held. */
  get size(): number {
    const addresses = this.destroyed.size + this.unfinished.size + this.explained.size
    return this.heldSize + this.work.size + 200 * addresses
  }

  observe(event: Exclude<LogEvent, { type: 'diagnostic' | 'wrapped' }>): void {
    if (event.type === 'progress') return
    if (this.startsAnotherRun(event.type)) this.reset()
    switch (event.type) {
      case 'plan-failed':
        this.phase = 'plan'
        break
      case 'read':
        this.work.read(event.address)
        break
      case 'started': {
        this.phase = 'apply'
        const { address, operation } = event
        if (operation !== 'create') this.changes++
        const id = event.id && detach(event.id)
        this.unfinished.set(address, { hasErrored: false, operation, id, follows: this.work.last })
        break
      }
      case 'errored':
        this.phase = 'apply'
        this.unfinished.set(event.address, {
          ...this.unfinished.get(event.address),
          hasErrored: true,
        })
        break
      case 'destroyed':
        if (!this.unfinished.has(event.address)) this.changes++
        this.work.changed(event.address, this.unfinished.get(event.address)?.id, 'delete')
        this.unfinished.delete(event.address)
        this.destroyed.set(event.address, true)
        break
      case 'finished':
        this.unfinished.delete(event.address)
        this.destroyed.delete(event.address)
        if (!event.change) break
        this.phase = 'apply'
        this.work.changed(event.address, event.id, event.change)
        break
      case 'refreshing':
        this.refreshed.set(event.address, true)
        break
      case 'new-run':
        break
    }
  }

  private startsAnotherRun(type: LogEvent['type']): boolean {
    if (type === 'refreshing') return this.failed || this.phase === 'apply'
    // Terraform prints errors last, so a start after one belongs to another run.
    return type === 'new-run' || (this.failed && (type === 'started' || type === 'read'))
  }

  private reset(): void {
    this.flush()
    // Keep what a plan has read for its apply, even if that is a separate command.
    if (this.failed || this.phase !== undefined) this.work.clear()
    this.unfinished.clear()
    this.explained.clear()
    this.refreshed.clear()
    this.phase = undefined
    this.failed = false
    this.changes = 0
  }

  add(found: Found): void {
    const diagnostic = found.isQuoted ? found.diagnostic : withOwnAddress(found.diagnostic)
    this.failed = true
    const address = found.isQuoted ? undefined : (diagnostic.address ?? this.addressOfBlock(found))
    const operation = this.unfinished.get(address ?? '')
    if (address !== undefined && operation) {
      this.unfinished.delete(address)
      this.explained.set(address, operation)
    }
    const located = address ? { ...found, diagnostic: { ...diagnostic, address } } : found
    this.held.push(located)
    this.heldSize += diagnostic.summary.length + diagnostic.detail.length
    const isAttributed = this.unfinished.size === 0 || (address && this.held.length === 1)
    const isFull = this.held.length >= MOST_HELD || this.heldSize > MOST_HELD_TEXT
    if ((isAttributed && !this.awaitsMore) || isFull) this.flush()
  }

  flush(): void {
    // If an unfinished operation has no error yet, an error without a location may be its own.
    const isAccountedFor = this.rejoins && this.phase !== undefined && this.unfinished.size === 0
    const held = rejoin(this.held, isAccountedFor)
    this.held = []
    this.heldSize = 0
    // An error that points at a line of configuration is not one whose address Terraform left out.
    const orphans = held.map((one) => one.diagnostic).filter((one) => !one.address && !one.range)
    const owned = orphans.length > 0 ? this.findOwners(orphans) : []
    for (const { diagnostic, block } of held) {
      if (!orphans.includes(diagnostic)) this.report(diagnostic, block)
      else if (diagnostic !== orphans.at(-1)) this.report(owned.shift() ?? diagnostic)
      else for (const rest of owned) this.report(rest)
    }
  }

  private findOwners(orphans: Diagnostic[]): Diagnostic[] {
    const running = [...this.unfinished.keys()]
    const errored = running.filter((address) => this.unfinished.get(address)?.hasErrored)
    if (errored.length > 0) return attribute(orphans, errored, namesIn)
    // An operation's end may just be missing from the log, so never copy an error to several.
    const guessed = attribute(orphans, running, namesIn)
    return guessed.length === orphans.length ? guessed : [...orphans]
  }

  private addressOfBlock({ block, diagnostic }: Found): string | undefined {
    if (!block) return undefined
    const running = [...this.unfinished.keys()].filter((address) => isInstance(address, block))
    if (running.length > 0) {
      const [only, ...others] = attribute([diagnostic], running, namesIn)
      return others.length === 0 ? only?.address : undefined
    }
    const isInRootModule = !/[/\\]/.test(diagnostic.range?.file ?? '')
    return isInRootModule ? block : undefined
  }

  private report(diagnostic: Diagnostic, block?: string): void {
    const { address } = diagnostic
    const justDestroyed = address
      ? this.destroyed.has(address)
      : block !== undefined && [...this.destroyed.keys()].some((gone) => isInstance(gone, block))
    const resourceType = resourceOf(address ?? block ?? '')?.type
    const { operation, follows } =
      this.explained.get(address ?? '') ?? this.unfinished.get(address ?? '') ?? {}
    const isOnlyChange = operation !== undefined && operation !== 'create' && this.changes === 1
    const around = this.work.around(resourceType ?? this.typeOfUnfinished(), follows)
    this.emit(diagnostic, {
      phase: this.phase,
      resourceType,
      justDestroyed,
      operation,
      isOnlyChange,
      isRefresh: (!operation && this.refreshed.has(address ?? '')) || undefined,
      ...around,
    })
  }

  /** For an error with no address: a type from the unfinished resources, if they share a vendor. */
  private typeOfUnfinished(): string | undefined {
    const [first, ...rest] = [...this.unfinished.keys()].map((one) => resourceOf(one)?.type ?? '')
    return first && rest.every((type) => isSameVendor(first, type)) ? first : undefined
  }
}

function isInstance(address: string, block: string): boolean {
  if (!address.includes(block)) return false
  const [resource, wanted] = [resourceOf(address), resourceOf(block)]
  return resource?.type === wanted?.type && resource?.name === wanted?.name
}

/** A log does not say what an object is called, but it is often named after its key or block. */
function namesIn(address: string): string[] {
  const key = /\["([^"]{1,200})"\]$/.exec(address)?.[1]
  const name = resourceOf(address)?.name ?? ''
  return key ? [key] : [name, name.replaceAll('_', '-')]
}
