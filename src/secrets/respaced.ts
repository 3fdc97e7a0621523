// Terraform wraps the detail of an error that it prints, and takes `[red]` or the like in it for a
// colour. Neither can be undone exactly, so a secret may stand there in a spelling of its own.
import { DISTINCTIVE, partsOf, spansOf } from '../support/redactor.js'

const LOST = /\s+|\[[\w-]+\]/g
const KEPT = /\[[\w-]+\]|(\S)/g

/** The parts of `texts` that are one of these secrets, but for white space and colours. */
export function respacedIn(texts: readonly string[], secrets: readonly string[]): string[] {
  const forms = secrets
    .flatMap((secret) => [secret, ...partsOf(secret).filter(({ length }) => length >= DISTINCTIVE)])
    .filter((secret) => secret.trim().search(LOST) >= 0)
    .flatMap((secret) => [secret, secret.toLowerCase(), secret.toUpperCase()])
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    .map((secret) => secret.replace(LOST, ''))
  const wanted = [...new Set(forms)].filter(Boolean)
  return [...new Set(texts)].flatMap((text) => {
    const bare = text.replace(LOST, '')
    const present = wanted.filter((form) => bare.includes(form))
    if (present.length === 0) return []
    const places = [...text.matchAll(KEPT)].flatMap(({ 1: kept, index }) => (kept ? index : []))
    return present.flatMap((form) =>
      spansOf(form, bare).map(([start, end]) =>
        text.slice(places[start], (places[end - 1] ?? text.length) + 1),
      ),
    )
  })
}
