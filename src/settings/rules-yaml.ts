import * as yaml from 'yaml'
import { messageOf, UserError } from '../support/errors.js'
import { LIMITS, MOST_BYTES, spell } from './rules-limits.js'

export type YamlPath = readonly PropertyKey[]

type Mistake = (offset: number | undefined, what: string) => UserError

/** Reads YAML in bounded time and memory, whatever it holds. `at` gives a key's `FILE:LINE`. */
export function readYaml(source: string, file: string) {
  const text = source.replace(/\r\n?/g, '\n')
  if (hasTooManyTokens(text)) {
    const most = `${spell(LIMITS.tokens)} YAML tokens at most`
    throw new UserError(`${file}: a rules file may have ${most}`)
  }
  const lineCounter = new yaml.LineCounter()
  // The library's own checks of keys and aliases take quadratic time, so `check` does both.
  const document = yaml.parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
    logLevel: 'error',
  })
  const place = (offset = 0) => `${file}:${Math.max(1, lineCounter.linePos(offset).line)}`
  const mistake: Mistake = (offset, what) => new UserError(`${place(offset)}: ${what}`)

  const [syntax] = document.errors
  if (syntax) throw mistake(syntax.pos[0], `not valid YAML: ${syntax.message}`)
  try {
    check(document, text.length, mistake)
    const data: unknown = document.toJS({ maxAliasCount: -1 })
    return { data, at: (path: YamlPath) => place(offsetOf(document, path)) }
  } catch (error) {
    if (error instanceof UserError) throw error
    throw mistake(offsetOf(document, []), `not valid YAML: ${messageOf(error)}`)
  }
}

function hasTooManyTokens(text: string): boolean {
  const tokens = new yaml.Lexer().lex(text)
  for (let count = 0; count <= LIMITS.tokens; count++) if (tokens.next().done) return false
  return true
}

/** Rejects duplicate keys, and aliases that are undefined, recursive or expand past the limits. */
function check(document: yaml.Document, length: number, mistake: Mistake): void {
  /** The file's size and alias count so far, as if each alias were expanded. */
  const total = { aliases: 0, length }
  /** What each use of an anchor adds to `total`. Unset until the anchor's value has been walked. */
  const anchors = new Map<string, { adds?: typeof total }>()

  function use(name: string, offset: number | undefined): void {
    const anchor = anchors.get(name)
    if (!anchor) throw mistake(offset, 'not valid YAML: put a value that starts with * in quotes')
    if (!anchor.adds) throw mistake(offset, `the alias *${name} is inside the value that it names`)
    total.aliases += 1 + anchor.adds.aliases
    total.length += anchor.adds.length
    if (total.aliases > LIMITS.aliases) {
      const most = `${spell(LIMITS.aliases)} aliases at most`
      throw mistake(offset, `a rules file may use ${most}, counting those that an alias repeats`)
    }
    if (total.length > MOST_BYTES) {
      const most = `${LIMITS.megabytes} MB at most`
      throw mistake(offset, `a rules file may be ${most}, with its aliases written out`)
    }
  }

  function walk(node: unknown): void {
    if (yaml.isPair(node)) [node.key, node.value].forEach(walk)
    if (!yaml.isNode(node)) return
    const [start = 0, end = 0] = node.range ?? []
    if (yaml.isAlias(node)) {
      use(node.source, start)
      return
    }
    const before = { ...total }
    const anchor: { adds?: typeof total } = {}
    if (node.anchor) anchors.set(node.anchor, anchor)
    if (yaml.isMap(node)) {
      const seen = new Set<unknown>()
      for (const { key } of node.items) {
        if (!yaml.isScalar(key)) continue
        if (seen.has(key.value)) {
          throw mistake(key.range?.[0], 'not valid YAML: Map keys must be unique')
        }
        seen.add(key.value)
      }
    }
    if (yaml.isCollection(node)) node.items.forEach(walk)
    anchor.adds = {
      aliases: total.aliases - before.aliases,
      length: end - start + total.length - before.length,
    }
  }

  walk(document.contents)
}

/** The offset of a path's key or, if that is missing, of its nearest ancestor. */
function offsetOf(document: yaml.Document, path: YamlPath): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0
  const parent = document.getIn(path.slice(0, -1), true)
  const node = yaml.isMap(parent)
    ? parent.items.find(({ key }) => yaml.isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true)
  return (yaml.isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1))
}
