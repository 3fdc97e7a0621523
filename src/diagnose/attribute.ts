import { uniq } from 'es-toolkit/array'
import { sumBy } from 'es-toolkit/math'
import { fullMessage, oneLine } from './message.js'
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
 * Gives errors without an address the address of their `apply_errored` event. Terraform leaves it
 * out when a destroy fails. An error that stays ambiguous is returned as it is, and one that
 * several resources share is returned once for each.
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
    else if (!isAboutTheRun(error)) {
      const text = oneLine(fullMessage(error))
      orphans.set(text, [...(orphans.get(text) ?? []), error])
    }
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

  // Each match leaves fewer candidates, which can decide an error that was ambiguous before it.
  for (let before = Infinity; orphans.size < before;) {
    before = orphans.size
    for (const [text, copies] of orphans) {
      const named = bestNamed(text, [...candidates], namesOf)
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
  const { address } = NAMES_ITS_RESOURCE.exec(oneLine(fullMessage(error)))?.groups ?? {}
  return address ? { ...error, address } : error
}

/** The candidates that the text names most fully: `team-a/web` says more than `web`. */
function bestNamed(text: string, candidates: string[], namesOf: NamesOf): string[] {
  const namesIn = (address: string) =>
    uniq([address, ...namesOf(address)]).filter((name) => mentions(text, name))
  const scores = candidates.map((address) => sumBy(namesIn(address), (name) => name.length))
  const best = scores.reduce((a, b) => Math.max(a, b), 0)
  return best === 0 ? [] : candidates.filter((_, index) => scores[index] === best)
}

export function mentions(text: string, name: string): boolean {
  if (name === '') return false
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const [before, after] = [text.charAt(at - 1), text.slice(at + name.length)]
    if (!/[\w.-]/.test(before) && !/^\.?[\w[-]/.test(after)) return true
  }
  return false
}
