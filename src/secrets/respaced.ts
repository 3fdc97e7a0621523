// When Terraform prints an error's detail, it wraps lines and reads `[red]` and the like as colour
// codes. Neither can be undone exactly, so a secret in the detail may be spelt differently.
import { stripVTControlCharacters } from 'node:util'
import { DISTINCTIVE, partsOf, Redactor } from '../support/redactor.js'

const LOST = /\s+|\[[\w-]+\]/g
/** Quoting turns any other white space into escapes, which are kept. */
const LOST_IN_QUOTES = / +|\[[\w-]+\]/g
const KEPT = /\[[\w-]+\]|(\S)/g

/** The parts of `texts` that are one of these secrets, but for white space and colours. */
export function respacedIn(texts: readonly string[], secrets: readonly string[]): string[] {
  if (texts.length === 0) return []
  const forms = secrets
    .flatMap((secret) => [secret, ...partsOf(secret).filter(({ length }) => length >= DISTINCTIVE)])
    .filter((secret) => secret.trim().search(LOST) >= 0)
    .flatMap((secret) => [
      stripVTControlCharacters(secret).replace(LOST, ''),
      secret.replace(LOST_IN_QUOTES, ''),
    ])
  const wanted = new Redactor(forms, true)
  return [...new Set(texts)].flatMap((text) => {
    const spans = wanted.spansIn(text.replace(LOST, ''))
    if (spans.length === 0) return []
    const places = [...text.matchAll(KEPT)].flatMap(({ 1: kept, index }) => (kept ? index : []))
    return spans.map(([start, end]) =>
      text.slice(places[start], (places[end - 1] ?? text.length) + 1),
    )
  })
}
