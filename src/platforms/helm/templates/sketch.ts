// Renders a template in outline: every branch that its values leave open is written out, one after the other, with a
// mark wherever an upgrade may write something else than an install did.
import { scalarsOf } from '../../../support/json.js'
import type { Assignment, Branch, Node, Pipeline, Term } from './syntax.js'
import { FOUND_LATER, mixOf, valueOfCall, valueOfWord, type Value } from './values.js'

/** Characters of Unicode's private use area. */
export const MARK = {
  /** Only an install may write this. */
  lost: '\uE000',
  /** It is written only while a `lookup` finds nothing. */
  lostOnceFound: '\uE001',
  /** An upgrade may write it differently, or be the only one to write it. */
  changed: '\uE002',
  revision: '\uE003',
  random: '\uE004',
}

const OUTPUT = 'x'
const INCLUDES = ['include', 'template']
const LAYOUT = /^(n?indent|trim)$/

type Variables = Map<string, Value>

export class Sketcher {
  private readonly sketches = new Map<string, string>()

  constructor(
    private readonly defined: ReadonlyMap<string, Node[]>,
    /** That of a text in the release's values, once `tpl` has rendered it. */
    private readonly templated: Value,
    /** What is at a path in `.Values`. */
    private readonly setting: (path: string[]) => Value,
    /** The API groups that the release itself adds to the cluster. */
    private readonly groups: readonly string[],
  ) {}

  sketch(nodes: Node[], variables: Variables = new Map(), within: Value = {}): string {
    const parts = nodes.map((node) => {
      if (node.kind === 'text') return node.text
      if (node.kind === 'branch') return this.branch(node, variables, within)
      if (!node.assigns) return this.output(node.pipeline, variables)
      assign(variables, node.assigns, this.valueOf(node.pipeline, variables), within)
      return ''
    })
    return parts.join('')
  }

  private branch(branch: Branch, variables: Variables, within: Value): string {
    const condition = this.valueOf(branch.pipeline, variables)
    if (branch.assigns) assign(variables, branch.assigns, condition, within)
    const arm = (nodes: Node[], when: Value) => {
      if (isNever(when)) return ''
      const mark = markOf(when)
      const text = this.sketch(nodes, variables, mark ? mixOf([within, when]) : within)
      return text.replace(/^[ \t]*(?=\S)/gm, `$&${mark}`)
    }
    return arm(branch.then, condition) + arm(branch.otherwise, valueOfCall('not', [condition]))
  }

  private output(pipeline: Pipeline, variables: Variables): string {
    const [[name, template, ...args] = [], ...filters] = pipeline.commands
    if (pipeline.commands.at(-1)?.[0] === 'fail') return ''
    if (typeof name === 'object' && filters.length === 0) return this.output(name, variables)
    const isLayout = ([filter]: Term[]) => typeof filter === 'string' && LAYOUT.test(filter)
    const isVerbatim = INCLUDES.some((it) => it === name) && filters.every(isLayout)
    const included = isVerbatim ? this.included(template) : undefined
    if (included === undefined) return outputOf(this.valueOf(pipeline, variables))
    const given = mixOf(args.map((arg) => this.valueOf(arg, variables)))
    // What a helper makes of a choice that it is handed is not followed.
    const mark = given.varies === 'choice' ? MARK.lost : outputOf(given).replace(OUTPUT, '')
    return filters.reduce(laidOut, included.replace(/\S/, `${mark}$&`))
  }

  private valueOf(term: Term, variables: Variables): Value {
    if (typeof term === 'string') {
      const path = /^\$?\.Values\.(.+)/.exec(term)?.[1]
      if (path) return this.setting(path.split('.'))
      const own = valueOfWord(term)
      return own.varies ? own : (variables.get(term.replace(/\..*/, '')) ?? own)
    }
    const piped = term.commands.reduce<Value[]>((last, [name = '', ...terms]) => {
      const args = [...terms.map((one) => this.valueOf(one, variables)), ...last]
      if (typeof name !== 'string' || args.length === 0) return [this.valueOf(name, variables)]
      if (asksForApi(name, terms)) return [this.isOwnApi(args[0], terms) ? FOUND_LATER : {}]
      if (name === 'tpl') args.push(this.templated)
      if (INCLUDES.includes(name)) args.push(valueOfSketch(this.included(terms[0]) ?? ''))
      return [valueOfCall(name, args)]
    }, [])
    return piped[0] ?? {}
  }

  /** A name that is computed counts as its own, unless a part of it is another's. */
  private isOwnApi({ install }: Value = {}, terms: Term[]): boolean {
    const given = typeof install === 'string' ? [`"${install}/`] : scalarsOf(terms)
    const named = given.flatMap((part) => /^"([\w.-]+)\//.exec(part)?.[1] ?? [])
    return this.groups.some((group) => named.length === 0 || named.includes(group))
  }

  /** Undefined if its name is computed, or a subchart defines it. */
  private included(quoted: Term | undefined): string | undefined {
    const name = typeof quoted === 'string' ? quoted.slice(1, -1) : ''
    const nodes = this.defined.get(name)
    if (nodes && !this.sketches.has(name)) {
      // It may include itself.
      this.sketches.set(name, OUTPUT)
      this.sketches.set(name, this.sketch(nodes))
    }
    return this.sketches.get(name)
  }
}

function asksForApi(name: string, terms: Term[]): boolean {
  const isList = (term: Term) => typeof term === 'string' && term.endsWith('.APIVersions')
  return name.endsWith('.APIVersions.Has') || (name === 'has' && terms.some(isList))
}

function assign(variables: Variables, to: Assignment, value: Value, within: Value): void {
  for (const name of to.variables) {
    const old = variables.get(name)
    // Scopes are not followed, so a name that is declared twice may have either value.
    const isSure = to.isNew && (!old || value.varies !== undefined)
    variables.set(name, isSure ? value : mixOf([value, within, old ?? {}]))
  }
}

function isNever({ install, upgrade }: Value): boolean {
  return [install, upgrade].every((one) => one !== undefined && !one)
}

/** For what is written on this condition. */
function markOf({ install, upgrade, varies }: Value): string {
  const mayBeLost = (install === undefined || Boolean(install)) && !upgrade
  if (varies === 'lookup') return mayBeLost ? MARK.lostOnceFound : ''
  // A revision's number, or a random text, is never empty.
  if (varies !== 'choice') return ''
  return mayBeLost ? MARK.lost : MARK.changed
}

function outputOf({ varies }: Value): string {
  if (varies === 'choice') return MARK.changed + OUTPUT
  return (varies === 'revision' || varies === 'random' ? MARK[varies] : '') + OUTPUT
}

function valueOfSketch(text: string): Value {
  if (text.includes(MARK.lost) || text.includes(MARK.changed)) return { varies: 'choice' }
  return { varies: (['revision', 'random'] as const).find((one) => text.includes(MARK[one])) }
}

function laidOut(text: string, [filter, width]: Term[]): string {
  if (filter === 'trim') return text.trim()
  const indented = text.replace(/^/gm, ' '.repeat(Number(width) || 0))
  return filter === 'nindent' ? `\n${indented}` : indented
}
