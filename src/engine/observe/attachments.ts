// A rule, a route or a policy may be its own resource, and also appear in the object that it is
// attached to. That object was saved first, so the next refresh reports it as drift.
import { isDeepStrictEqual } from 'node:util'
import { differenceWith, isSubsetWith } from 'es-toolkit/array'
import { childrenOf, isList, scalarsOf, textAt, tryParseJson, valueAt } from '../../support/json.js'
import { cached, once } from '../../support/lazy.js'
import type { KnownResource } from '../../terraform/address.js'

export class Attachments {
  constructor(private readonly resources: readonly KnownResource[]) {}

  /** Whether an attribute has only gained members, each of which is another resource of the stack. */
  explain(address: string, before: unknown, after: unknown, attribute: string | number): boolean {
    const [old, now] = [membersOf(valueAt(before, attribute)), membersOf(valueAt(after, attribute))]
    if (now.length <= old.length || !isSubsetWith(now, old, isDeepStrictEqual)) return false
    const attached = (this.byArgument().get(textAt(after, 'id') ?? '') ?? [])
      .filter((one) => one.address !== address)
      .map(({ values }) => new Set(wordsOf(values)))
    const added = differenceWith(now, old, isDeepStrictEqual).map(wordsOf)
    const isAttached = (words: string[]) =>
      words.length > 0 && attached.some((known) => words.every((word) => known.has(word)))
    return added.length > 0 && added.every(isAttached)
  }

  private readonly byArgument = once(() => {
    const index = new Map<string, KnownResource[]>()
    for (const resource of this.resources) {
      for (const [, value] of childrenOf(resource.values)) {
        if (typeof value === 'string' && value) cached(index, value, () => []).push(resource)
      }
    }
    return index
  })
}

/** A list's members, or a lone JSON document. Any other single value could match by chance. */
function membersOf(value: unknown): unknown[] {
  if (isList(value)) return value
  return typeof value === 'string' && value.startsWith('{') ? [value] : []
}

/** The non-empty scalars in a value, including those inside JSON, whose layout may differ. */
function wordsOf(value: unknown): string[] {
  return scalarsOf(value)
    .flatMap((text) => (text.startsWith('{') ? scalarsOf(tryParseJson(text) ?? text) : text))
    .filter((text) => text !== '' && text !== '0')
}
