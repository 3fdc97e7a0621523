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

/** The most text that is redacted synchronously. Signals are not handled meanwhile. */
export const LONGEST_AT_ONCE = 1 << 18
const CUT = '\n[The rest of this text is left out: there was no time to search it for secrets.]'

/** The secrets and addresses found by any run in the process. Every run hides them all. */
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
  /** Masks waiting for `releaseMasks`. Undefined once that has been called. */
  private heldMasks: string[] | undefined = []
  /** The results of `redactAhead`, and how many secrets it knew. A new secret outdates them. */
  private ahead = { known: 0, texts: new Map<string, string>() }

  constructor(
    private readonly log: { mask?(secret: string): void },
    { values, addresses } = new KnownSecrets(),
  ) {
    this.all = values
    this.addresses = addresses
  }

  /**
   * Adds values that are sensitive only in context, such as a Secret's data. They are redacted but
   * not masked: the same text may be public elsewhere, and a mask outlasts this run.
   */
  add(values: Iterable<string>): void {
    for (const value of values) this.all.add(value)
  }

  /** Adds the spellings that known secrets have in texts that Terraform has wrapped. */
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
   * Call this once the addresses are known. A mask cannot skip addresses or be undone, so secrets
   * that might be part of an address are not masked until then.
   */
  releaseMasks(): void {
    for (const value of this.heldMasks ?? []) this.offerMask(value)
    this.heldMasks = undefined
  }

  /** Sets the source of an object's public names, which advice shows even if a secret matches. */
  spareInAdvice(namesOf: (address: string) => string[]): void {
    this.namesOf = namesOf
  }

  /**
   * Redacts a text, but not addresses, `address` or `spared`. A very long text is cut short with a
   * note, unless `redactAhead` has just processed it.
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

  /** Redacts the long texts in `value` ahead of `redact`, yielding to the event loop as it goes. */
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

  /** Redacts a snippet, but keeps the object's public names, without which it cannot be pasted. */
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

  /** Whether a text of any length has a secret in it. */
  areIn(text: string): boolean {
    return this.all.finds(text)
  }

  holdsCredential(value: unknown): boolean {
    return this.credentials.finds(stringifyJson(value), (part) => this.addresses.find(part))
  }

  /** Whether an output holds a provider's unmarked copy of a sensitive value. */
  holdsCopy(output: string, value: unknown): boolean {
    const copy = this.copies.get(output)
    if (!copy) return false
    const redactor = new Redactor(copy.values)
    // The output refers to the copy, so even a short match inside a word is no coincidence.
    const holdsOne = (text: string) =>
      redactor.finds(text) || copy.values.some((secret) => secret && text.includes(secret))
    return copy.isUnknown || scalarsOf(value).some(holdsOne)
  }

  /** Returns whether the credential is new, and distinctive enough to mask. */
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
