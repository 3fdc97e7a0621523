// What a run must not show, and how each such value is found.
import type { Words } from '../messages/place.js'
import { isCredential } from '../support/credentials.js'
import { scalarsOf, stringifyJson } from '../support/json.js'
import { Pacer } from '../support/pacer.js'
import { DISTINCTIVE, isDistinctive, Redactor, spansOf } from '../support/redactor.js'
import type { Copy } from './copied-outputs.js'
import { PublicAddresses } from './public-addresses.js'
import { respacedIn } from './respaced.js'

/** The lines of an HCL snippet that say which object is meant. Others may hold its data. */
const NAMING_LINE = /^( +(?:id|name|namespace) += ".*")$/m
const MAY_BE_IN_ADDRESS = /^[\w./-]+$/

/** How much of a text is redacted in one go. No signal is served meanwhile. */
export const LONGEST_AT_ONCE = 1 << 18
const CUT = '\n[The rest of this text is left out: there was no time to search it for secrets.]'

/** What any run of a process has learnt, and so what all of them hide. */
export class KnownSecrets {
  readonly values = new Redactor()
  readonly addresses = new PublicAddresses()
}

/** The secrets that are known so far, as one run hides them. */
export class Secrets {
  readonly addresses: PublicAddresses
  private readonly all: Redactor
  private readonly credentials = new Redactor()
  private readonly shortCredentials = new Redactor()
  private namesOf: (address: string) => string[] = () => []
  private copies: ReadonlyMap<string, Copy> = new Map()
  /** Undefined once they have been offered. */
  private heldMasks: string[] | undefined = []
  /** What `redactAhead` made of each long text, and how many secrets it knew. A new one outdates it. */
  private ahead = { known: 0, texts: new Map<string, string>() }

  constructor(
    private readonly log: { mask?(secret: string): void },
    { values, addresses } = new KnownSecrets(),
  ) {
    this.all = values
    this.addresses = addresses
  }

  /**
   * Values that are sensitive where they stand, such as a Secret's data. The same text may well be
   * public elsewhere, so they are not offered for masking, which would outlast this run.
   */
  add(values: Iterable<string>): void {
    for (const value of values) this.all.add(value)
  }

  /** Learns how the secrets that are known by now are spelt in texts that Terraform has wrapped. */
  addRespaced(texts: readonly string[]): void {
    this.add(respacedIn(texts, this.all.list()))
  }

  /** Credentials and sensitive variables, which are secret wherever they appear. */
  addCredentials(values: Iterable<string>): void {
    for (const value of values) {
      if (!this.addCredential(value)) continue
      if (this.heldMasks && MAY_BE_IN_ADDRESS.test(value)) this.heldMasks.push(value)
      else this.offerMask(value)
    }
  }

  /** Takes the credentials out of environment variables or `KEY=VALUE` settings. */
  addNamed(entries: Iterable<readonly [string, string | undefined]>): void {
    for (const [name, value = ''] of entries) {
      if (value.length < DISTINCTIVE || !isCredential(name, value)) continue
      if (this.addCredential(value)) this.log.mask?.(value)
    }
  }

  /** Notes which outputs are made of a provider's unmarked copy of a sensitive value. */
  addCopies(byOutput: ReadonlyMap<string, Copy>): void {
    this.copies = byOutput
  }

  /**
   * To be called once the addresses are known. A mask cannot spare one, nor be taken back, so those
   * that might be a part of one wait until then.
   */
  releaseMasks(): void {
    for (const value of this.heldMasks ?? []) this.offerMask(value)
    this.heldMasks = undefined
  }

  /** Gives the names of a resource's object that are public, though a secret may read the same. */
  spareInAdvice(namesOf: (address: string) => string[]): void {
    this.namesOf = namesOf
  }

  /**
   * Addresses are left whole, `address` among them. A very long text is cut short, and says so,
   * unless `redactAhead` has just had it.
   */
  redact(text: string, address?: string | null, spared: readonly string[] = []): string {
    const mayBeReady = text.length > LONGEST_AT_ONCE && this.ahead.known === this.all.size
    const ready = mayBeReady ? this.ahead.texts.get(text) : undefined
    if (ready !== undefined) return ready
    const names = address ? [address, ...spared] : []
    const find = (part: string) =>
      this.addresses.find(part).concat(...names.map((name) => spansOf(name, part)))
    let shown = ''
    for (const { redacted, end } of this.all.slices(text, find)) {
      shown += redacted
      if (end >= LONGEST_AT_ONCE && end < text.length) return shown + CUT
    }
    return shown
  }

  /** Readies the long texts in `value` for `redact`, between turns of the event loop. */
  async redactAhead(value: unknown, isWanted: () => boolean): Promise<void> {
    const texts = new Set(scalarsOf(value).filter(({ length }) => length > LONGEST_AT_ONCE))
    const pacer = new Pacer()
    const ahead = (this.ahead = { known: this.all.size, texts: new Map<string, string>() })
    for (const text of texts) {
      let shown = ''
      for (const { redacted } of this.all.slices(text, (part) => this.addresses.find(part))) {
        shown += redacted
        if (pacer.isDue) await pacer.pause()
        if (!isWanted()) return
      }
      ahead.texts.set(text, shown)
    }
    const isOutdated = ahead !== this.ahead || ahead.known !== this.all.size
    if (texts.size > 0 && isOutdated) await this.redactAhead(value, isWanted)
  }

  /** Leaves in the names of the object at `address`, without which a snippet cannot be pasted. */
  redactSnippet({ language, code }: NonNullable<Words['snippet']>, address: string): string {
    const names = this.namesOf(address).filter(
      (name) => !this.holdsCredential(name) && !this.shortCredentials.finds(name),
    )
    if (language !== 'hcl') return this.redact(code, address, language === 'sh' ? names : [])
    return code
      .split(NAMING_LINE)
      .map((part, index) => this.redact(part, address, index % 2 === 1 ? names : []))
      .join('')
  }

  holdsCredential(value: unknown): boolean {
    return this.credentials.finds(stringifyJson(value), (part) => this.addresses.find(part))
  }

  /** Whether an output holds a sensitive value that has lost its mark on the way there. */
  holdsCopy(output: string, value: unknown): boolean {
    const copy = this.copies.get(output)
    if (!copy) return false
    const redactor = new Redactor(copy.values)
    // Where it came from is known, so even a short value inside a word is no coincidence.
    const holdsOne = (text: string) =>
      redactor.finds(text) || copy.values.some((secret) => secret && text.includes(secret))
    return copy.isUnknown || scalarsOf(value).some(holdsOne)
  }

  /** Returns whether it is new, and worth a mask. */
  private addCredential(value: string): boolean {
    this.all.add(value)
    if (isDistinctive(value)) return this.credentials.add(value) && value.length >= DISTINCTIVE
    this.shortCredentials.add(value)
    return false
  }

  private offerMask(value: string): void {
    if (!this.addresses.include(value)) this.log.mask?.(value)
  }
}
