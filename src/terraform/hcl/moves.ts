// Follows `moved` blocks in the source. A plan only reports moves of resources that are in state.
import { formatAddress, parseAddress, tryParseAddress, unquote } from '../address.js'
import type { Configuration } from './configuration.js'

/** Terraform rejects a cycle of moves, but `movedTo` must still terminate on one. */
const LONGEST_CHAIN = 50

/** The address after `moved` blocks and an added or removed `count`. Unchanged if not moved. */
export function movedTo(configuration: Configuration, address: string): string {
  let now = address
  for (let steps = 0; steps < LONGEST_CHAIN; steps++) {
    const next = byBlock(configuration, now)
    if (next === undefined) break
    now = next
  }
  const { modules, resource } = parseAddress(now)
  const given = configuration.resource(now)?.attributes
  if (!resource || !given || given.has('for_each')) return now
  if ((resource.key ?? 0) !== 0) return now
  return formatAddress({
    modules,
    resource: { ...resource, key: given.has('count') ? 0 : undefined },
  })
}

function byBlock(configuration: Configuration, address: string): string | undefined {
  const { modules } = parseAddress(address)
  for (let depth = 0; depth <= modules.length; depth++) {
    const within = modules.slice(0, depth)
    const scope = within.map(({ name }) => name)
    if (!configuration.scopes.some((one) => one.join() === scope.join())) break
    const prefix = depth === 0 ? '' : `${formatAddress({ modules: within })}.`
    const rest = address.slice(prefix.length)
    for (const { attributes } of configuration.module(scope).blocks('moved', [])) {
      const [from, to] = ['from', 'to'].map((name) => spelt(attributes.get(name)))
      if (from === undefined || to === undefined || !rest.startsWith(from)) continue
      const tail = rest.slice(from.length)
      // With a key on either side, the block moves one instance, and not all of them.
      const takesKeys = !from.endsWith(']') && !to.endsWith(']')
      if (tail === '' || tail.startsWith('.') || (takesKeys && tail.startsWith('[')))
        return prefix + to + tail
    }
  }
  return undefined
}

/** Normalises the `from` or `to` of a `moved` block. In JSON syntax it is a quoted string. */
function spelt(text = ''): string | undefined {
  const parsed = tryParseAddress(text.startsWith('"') ? unquote(text) : text.trim())
  return parsed && formatAddress(parsed)
}
