import { MIRRORS, secretsIn } from '../platforms/traits.js'
import { cached } from '../support/lazy.js'
import type { Plan, ResourceChange } from '../terraform/plan/plan.js'
import { secretsOfPlan } from './found.js'
import { copiedValues, hiddenPlacesOf, type HiddenPlaces } from './hidden-places.js'

// A diff is read by its indentation, which no value can forge: each line of a heredoc is indented
// further than the attribute that it belongs to. Whatever is not understood is hidden.

const HIDDEN = '(sensitive value)'
const INDENT = 4
const FORCES = ' # forces replacement'

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`
const HEADING = new RegExp(String.raw`^ {2}# ((?:[^ "]|${QUOTED})+) `)
const RESOURCE = /^.{3} (?:resource|data) "([^"]+)" /
const LEAD = /^ *(?:[-+~] )?/
const KEY = new RegExp(String.raw`^(?:(${QUOTED})|([^ "]+)) +(?:= |(?=\{))`)
const CLOSER = /^ *(?:[}\])]|EOT(?![\w-]| +=))/
const PLAIN_CLOSER = /^ *[}\]](?: -> (?:null|\(known after apply\)))?,?(?: # forces replacement)?$/
const ENDING = /(?: -> (?:null|\(known after apply\)))?,?$/
const DOCUMENT_OPENER = /(?:jsonencode\(|<<-EOT)(?: # [a-z ]+)?$/
const SAYS_NOTHING = /^(?:null|\{\}|\[\]|\((?:known after apply|sensitive(?: value)?)\))$/

/**
 * Hides the secrets in a rendered diff that Terraform has not marked as sensitive. It finds them by
 * path, because a diff splits JSON and multi-line text into pieces too small to recognise.
 */
export function hideCopies(diff: string, plan: Pick<Plan, 'changes' | 'drift' | 'marked'>): string {
  const documents = new Set(secretsOfPlan(plan).filter(isDocument))
  const byAddress = new Map<string, ResourceChange[]>()
  for (const change of [...plan.changes, ...plan.drift]) {
    for (const address of new Set([change.address, change.previousAddress ?? change.address])) {
      cached(byAddress, address, () => []).push(change)
    }
  }
  const lines = diff.split('\n')
  const shown: string[][] = []
  let changes: ResourceChange[] | undefined
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? ''
    const above = changes
    shown.push([line])
    // The comments just above a block give its address.
    changes = line.startsWith('  # ')
      ? (changes ?? byAddress.get(HEADING.exec(line)?.[1] ?? ''))
      : undefined
    const type = RESOURCE.exec(line)?.[1]
    if (type === undefined) continue
    const start = index + 1
    while (index + 1 < lines.length && !/^ {4}\}/.test(lines[index + 1] ?? '')) index++
    const body = lines.slice(start, index + 1)
    const places = above && hiddenPlacesOf(above, documents)
    const isBare = places ? places.keys.size === 0 : !MIRRORS.has(type)
    const hidden = isBare ? body : places && hideInside(body, 2 * INDENT, places, false)
    shown.push(hidden ?? [`${' '.repeat(2 * INDENT)}# (attributes hidden: they may be sensitive)`])
  }
  const copied = plan.changes.flatMap((change) => [
    ...copiedValues(change),
    ...[change.before, change.after].flatMap(secretsIn),
  ])
  return (copied.some(isDocument) ? hideDocumentsInOutputs(shown.flat()) : shown.flat()).join('\n')
}

/** Whether a diff splits this text over several lines: it is JSON, or has line breaks. */
function isDocument(text: string): boolean {
  return /^\s*[{[]|\n/.test(text)
}

/** Hides every JSON or multi-line output, since any of them may be built from a copied secret. */
function hideDocumentsInOutputs(lines: string[]): string[] {
  const start = lines.indexOf('Changes to Outputs:')
  let column: number | undefined
  return lines.flatMap((line, index) => {
    if (start < 0 || index <= start) return line
    if (column !== undefined && continues(line, column)) return []
    column = DOCUMENT_OPENER.test(line) ? leadOf(line).length : undefined
    return line.replace(DOCUMENT_OPENER, HIDDEN)
  })
}

/** Hides secrets in the lines between two brackets. Undefined if an entry is not at `column`. */
function hideInside(
  lines: string[],
  column: number,
  places: HiddenPlaces,
  isList: boolean,
): string[] | undefined {
  const entries: string[][] = []
  for (const line of lines) {
    const margin = line.search(/[^ ]/)
    const last = entries.at(-1)
    const isNew = margin < 0 || line[margin] === '#' || leadOf(line).length === column
    if (last && continues(line, column)) last.push(line)
    else if (isNew) entries.push([line])
    else return undefined
  }
  return entries.flatMap((entry) => {
    // Blank lines set blocks apart.
    const end = entry.findLastIndex((line) => line !== '') + 1
    return [...hideEntry(entry.slice(0, end), places, isList), ...entry.slice(end)]
  })
}

/** Hides secrets in one attribute, block or list member. `outer` has its parent's hidden places. */
function hideEntry(lines: string[], outer: HiddenPlaces, isMember: boolean): string[] {
  const [first = '', ...rest] = lines
  const lead = leadOf(first)
  const text = first.slice(lead.length)
  if (rest.length === 0 && (text === '' || text.startsWith('#'))) return lines
  const [label = '', quoted, bare] = (isMember ? undefined : KEY.exec(text)) ?? []
  const key = quoted?.slice(1, -1) ?? bare
  const value = withoutForces(text.slice(label.length))
  const hidden = () => {
    const ending = ENDING.exec(withoutForces(lines.at(-1) ?? ''))?.[0] ?? ''
    const forces = lines.some((line) => line.endsWith(FORCES)) ? FORCES : ''
    return [lead + label + HIDDEN + ending + forces]
  }
  // Hide a value whose key has escapes, since Terraform and OpenTofu escape keys differently.
  if (!isMember && (key === undefined || /\\|[$%]\{/.test(key))) return hidden()
  const places = key === undefined ? outer : outer.keys.get(key)
  if (!places) return lines
  if (rest.length === 0) return isOpen(value, places) ? lines : hidden()

  const closer = rest.pop() ?? ''
  const isWalkable = value === '[' ? places.hides !== 'whole' : value === '{' && !places.hides
  if (!isWalkable || !PLAIN_CLOSER.test(closer)) return hidden()
  const inside = hideInside(rest, lead.length + INDENT, places, value === '[')
  return inside ? [first, ...inside, closer] : hidden()
}

/** Whether a value of one line, or both sides of a change to it, may be shown. */
function isOpen(value: string, { open }: HiddenPlaces): boolean {
  const sides = value.replace(/,$/, '').split(' -> ')
  const isListed = (side: string) =>
    !side.includes('\\') && open.has(side.replace(/^"(.*)"$/, '$1'))
  return sides.every((side) => SAYS_NOTHING.test(side) || isListed(side))
}

/** Whether a line is a part of the value that began before it, at `column`. */
function continues(line: string, column: number): boolean {
  const margin = line.search(/[^ ]/)
  return margin < 0 || margin > column || (margin === column && CLOSER.test(line))
}

function leadOf(line: string): string {
  return LEAD.exec(line)?.[0] ?? ''
}

function withoutForces(text: string): string {
  return text.endsWith(FORCES) ? text.slice(0, -FORCES.length) : text
}
