import path from 'node:path'
import { union } from 'es-toolkit/array'
import { listsByKey } from '../../support/groups.js'
import { stringifyJson } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import { isOverride, tolerant, type SourceFile } from './module.js'
import { readTerms, wordOf, type Term } from './terms.js'

/** The files of each module, by the names of the calls that lead to it, joined with dots. */
export type ModuleFiles = Map<string, SourceFile[]>

/** A block's contents, by the name of each argument and nested block. */
type Members = Map<string, string[]>

export interface BlockDifference {
  /** The module's key in `ModuleFiles`. */
  module: string
  /** Such as `resource "a" "b"`, `local.c` or `main.tf.json`. */
  block: string
  /** The arguments and nested blocks that differ. */
  members: string[]
  text: string
}

/**
 * Says, by names and never by values, how two configurations differ. Comments, layout, descriptions
 * and which file a block is in make no difference.
 */
export function configurationDifferences(before: ModuleFiles, after: ModuleFiles): string[] {
  return blockDifferences(before, after).map(({ text }) => text)
}

export function blockDifferences(before: ModuleFiles, after: ModuleFiles): BlockDifference[] {
  // Skip modules only in `after`: a new one shows as a new `module` block, and the rest are stale.
  return [...before].flatMap(([module, files]) => {
    const now = after.get(module) ?? []
    if (contentOf(files) === contentOf(now)) return []
    const place = module === '' ? '' : ` in module.${module.replaceAll('.', '.module.')}`
    const [old, current] = [blocksOf(files, module === ''), blocksOf(now, module === '')]
    return union([...old.keys()], [...current.keys()]).flatMap((block) => {
      const [then = [], later = []] = [old.get(block), current.get(block)]
      if (spell(then) === spell(later)) return []
      const members = differingMembers(then, later)
      const how = members.length > 0 ? `differs in ${members.join(', ')}` : 'differs'
      const verb = then.length === 0 ? 'is new' : later.length === 0 ? 'is gone' : how
      return { module, block, members, text: `${block}${place} ${verb}.` }
    })
  })
}

function contentOf(files: SourceFile[]): string {
  return JSON.stringify(files.map(({ file, text }) => [path.basename(file), text]).sort())
}

/** A comparable text for the blocks of one name. Provider aliases give several. */
function spell(blocks: Members[]): string {
  return JSON.stringify(blocks.map((one) => [...one].sort()).sort())
}

function differingMembers(old: Members[], current: Members[]): string[] {
  const valuesOf = (blocks: Members[], name: string) =>
    JSON.stringify(blocks.map((one) => one.get(name)).sort())
  const names = new Set([...old, ...current].flatMap((one) => [...one.keys()]))
  return [...names].filter((name) => name && valuesOf(old, name) !== valuesOf(current, name))
}

function blocksOf(files: SourceFile[], isRoot: boolean): Map<string, Members[]> {
  const blocks = new Map<string, Members[]>()
  const add = (name: string, members: Members) => cached(blocks, name, () => []).push(members)
  const whole = (value: unknown): Members => new Map([['', [stringifyJson(value)]]])
  for (const { file, text } of files) {
    const name = path.basename(file)
    if (name.endsWith('.json')) {
      add(name, whole(tolerant(text) ?? text))
      continue
    }
    // Which of two overrides wins depends on their files' names.
    const origin = isOverride(name) ? ` of ${name}` : ''
    for (const terms of readTerms(text)) {
      const [type = '', ...labels] = terms.slice(0, -1).map(wordOf)
      const body = terms.at(-1) ?? ''
      const members = typeof body === 'string' ? whole(body) : membersOf(body.items)
      if (type === 'variable' || type === 'output') members.delete('description')
      // The values of root variables are in the plans, and are compared there.
      if (type === 'variable' && isRoot) members.delete('default')
      if (type === 'locals') {
        for (const [local, value] of members) add(`local.${local}${origin}`, whole(value))
      } else add([type, ...labels.map((label) => `"${label}"`)].join(' ') + origin, members)
    }
  }
  return blocks
}

function membersOf(items: Term[][]): Members {
  return listsByKey(items.map(([name = '', ...rest]) => [wordOf(name), JSON.stringify(rest)]))
}
