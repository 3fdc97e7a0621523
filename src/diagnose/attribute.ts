import { uniq } from 'es-toolkit/array'
import { cached, once } from '../support/lazy.js'
import { SortedTexts } from '../support/sorted-texts.js'
import { fullMessage, flattened } from './message.js'
import type { Diagnostic } from './types.js'

const ABOUT_THE_RUN =
  /^(?:Error (?:acquiring|releasing|locking|saving|loading|uploading) (?:the )?state|Failed to (?:save|persist|load|serialize|unlock|create local) state|Saved plan |Error when invoking action|execution halted|Operation cancell?ed|Request cancell?ed$|The \S{1,200} plugin crashed)/i

/** Whether an error is about the run as a whole, and so belongs to no resource. */
export function isAboutTheRun({ summary }: Diagnostic): boolean {
  return ABOUT_THE_RUN.test(summary)
}

/** The names of the object at an address, as an error might spell them. */
export type NamesOf = (address: string) => readonly string[]

/**
 * Gives each error that has no address the address of its `apply_errored` event. Terraform omits
 * the address when a destroy fails. An ambiguous error is returned unchanged, and one that several
 * resources share is returned once for each.
 */
export function attribute(
  given: readonly Diagnostic[],
  errored: readonly string[],
  namesOf: NamesOf = () => [],
): Diagnostic[] {
  const errors = given.map(withOwnAddress)
  const candidates = new Set(errored)
  const orphans = new Map<string, Diagnostic[]>()
  for (const error of errors) {
    if (error.address !== undefined) candidates.delete(error.address)
    else if (!isAboutTheRun(error))
      cached(orphans, flattened(fullMessage(error)), () => []).push(error)
  }

  const owners = new Map<Diagnostic, string[]>()
  const assign = (text: string, addresses: string[]) => {
    const copies = orphans.get(text) ?? []
    copies.forEach((copy, index) => {
      const isLast = index === copies.length - 1
      owners.set(copy, addresses.slice(index, isLast ? undefined : index + 1))
    })
    orphans.delete(text)
    for (const address of addresses) candidates.delete(address)
  }

  const names = once(() => new Names(candidates, namesOf))
  // Each match leaves fewer candidates, which can decide an error that was ambiguous before it.
  for (let before = Infinity; orphans.size < before;) {
    before = orphans.size
    for (const [text, copies] of orphans) {
      const named = names().bestIn(text)
      if (named.length > 0 && named.length <= copies.length) assign(text, named)
    }
  }
  const [last, ...others] = orphans.keys()
  if (last !== undefined && others.length === 0) assign(last, [...candidates])

  return errors.flatMap((error) => {
    const addresses = owners.get(error) ?? []
    return addresses.length > 0 ? addresses.map((address) => ({ ...error, address })) : [error]
  })
}

const NAMES_ITS_RESOURCE =
  /When (?:applying changes to|expanding the plan for) (?<address>.{3,2000}?)(?:, provider| to include new values)/

/** Terraform's complaints about a provider name the resource only in their text. */
export function withOwnAddress(error: Diagnostic): Diagnostic {
  if (error.address !== undefined || !error.summary.startsWith('Provider produced')) return error
  const { address } = NAMES_ITS_RESOURCE.exec(flattened(fullMessage(error)))?.groups ?? {}
  return address ? { ...error, address } : error
}

interface Owner {
  address: string
  place: number
}

/** An index from object names to addresses. Addresses later removed from the set are ignored. */
class Names {
  private readonly all = new SortedTexts()
  private readonly owners = new Map<string, Owner[]>()

  constructor(
    private readonly addresses: ReadonlySet<string>,
    namesOf: NamesOf,
  ) {
    for (const [place, address] of [...addresses].entries()) {
      const owner = { address, place }
      for (const name of uniq([address, ...namesOf(address)]).filter(Boolean)) {
        this.all.add(name)
        cached(this.owners, name, () => []).push(owner)
      }
    }
  }

  /** In order, the addresses that the text names most fully: `team-a/web` says more than `web`. */
  bestIn(text: string): string[] {
    const scores = new Map<Owner, number>()
    let best = 0
    for (const name of this.mentionedIn(text)) {
      for (const owner of this.owners.get(name) ?? []) {
        if (!this.addresses.has(owner.address)) continue
        const score = (scores.get(owner) ?? 0) + name.length
        scores.set(owner, score)
        best = Math.max(best, score)
      }
    }
    const named = [...scores.keys()].filter((owner) => scores.get(owner) === best)
    return named.sort((a, b) => a.place - b.place).map(({ address }) => address)
  }

  private mentionedIn(text: string): Set<string> {
    const names = new Set<string>()
    for (let at = 0; at < text.length; at++) {
      if (!mayStartName(text, at)) continue
      for (const name of this.all.at(text, at))
        if (mayEndName(text, at + name.length)) names.add(name)
    }
    return names
  }
}

export function mentions(text: string, name: string): boolean {
  if (name === '') return false
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (mayStartName(text, at) && mayEndName(text, at + name.length)) return true
  }
  return false
}

function mayStartName(text: string, at: number): boolean {
  return !/[\w.-]/.test(text.charAt(at - 1))
}

function mayEndName(text: string, at: number): boolean {
  return !/^\.?[\w[-]/.test(text.slice(at, at + 2))
}
