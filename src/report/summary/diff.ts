import type { PlanRecord, RunRecord } from '../../record/record.js'
import { namedWorkspaceOf } from '../../record/stacks.js'
import { clip, printable } from '../text.js'
import { byName, stackLabel } from '../verdict.js'
import { collapsed, type Section } from './layout.js'
import { fenceFor, htmlCode } from './markdown.js'

const LONGEST_DIFF_LINE = 2000

/** Terraform's legend of symbols, which the table of changes makes unnecessary. */
const LEGEND = /^\w+ used the selected providers to [^]{0,600}? the following actions:\n+/m

/** Terraform's own diff of each stack, folded and highlighted. */
export function diffSections({ plan, stacks }: RunRecord): Section[] {
  const ofStacks = stacks.toSorted(byName).map((one) => {
    const label = stackLabel(one.name, namedWorkspaceOf(one))
    return diffSection(`The diff of ${htmlCode(label)}`, one.plan)
  })
  return [diffSection('The diff', plan), ...ofStacks]
}

function diffSection(title: string, plan: PlanRecord | null): Section {
  const text = printable(plan?.hasChanges ? (plan.diff ?? '') : '')
    .replace(LEGEND, '')
    .replace(/^\n+/, '')
    .trimEnd()
  const fence = fenceFor(text)
  const lines = highlight(text === '' ? [] : text.split('\n'))
  const items = lines.map((line) => clip(line, LONGEST_DIFF_LINE))
  return collapsed(title, { name: 'lines of the diff', head: `${fence}diff`, items, tail: fence })
}

/**
 * Moves Terraform's marks to the first column, where GitHub colours them. Inside a heredoc only
 * one column holds marks: a dash further in is the value's own, such as an item of a YAML list.
 */
function highlight(lines: readonly string[]): string[] {
  let heredoc: { markColumn: number } | undefined
  return lines.map((line) => {
    const [, margin = '', mark] = /^( *)(?:(-\/\+|\+\/-|[-+~])(?: |$))?/.exec(line) ?? []
    const isMark = mark !== undefined && (!heredoc || margin.length === heredoc.markColumn)
    const textColumn = margin.length + (mark === undefined ? 0 : 2)
    if (!heredoc && line.endsWith('<<-EOT')) heredoc = { markColumn: textColumn + 2 }
    else if (heredoc && line.startsWith('EOT', heredoc.markColumn - 2)) heredoc = undefined
    if (!isMark) return line
    if (mark.length > 1) return `! ${line.trimStart()}`
    return `${mark === '~' ? '!' : mark}${margin}${line.slice(margin.length + 1)}`
  })
}
