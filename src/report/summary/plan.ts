import type { PlannedChange, PlanRecord, RunRecord } from '../../record/record.js'
import { plural } from '../../support/text.js'
import { planCounts } from '../verdict.js'
import { collapsed, type Section } from './layout.js'
import { code, prose, tableHead, tableRow } from './markdown.js'

/** In the order that a reviewer should read them. */
const ACTIONS: Record<PlannedChange['action'], string> = {
  delete: '🔴 **destroy**',
  replace: '🟠 **replace**',
  unknown: '❔ **unknown**',
  invoke: '⚡ invoke',
  forget: '⚪ forget',
  update: '🟡 update',
  create: '🟢 create',
  import: '🔵 import',
  move: '⚪ move',
  read: '⚪ read',
}
const ORDER = Object.keys(ACTIONS)

const MOST_IN_VIEW = 20

/** Destroys and replacements first, then the other changes. */
export function changeSections({ plan, command, outcome }: RunRecord): Section[] {
  if (!plan?.hasChanges) return []
  const reviewing = command === 'plan'
  const halfDone = !reviewing && outcome === 'failed'
  const changes = plan.changes.toSorted((a, b) => ORDER.indexOf(a.action) - ORDER.indexOf(b.action))
  const destroys = ({ action }: PlannedChange) => action === 'delete' || action === 'replace'
  const table = (name: Section['name'], rows: PlannedChange[]): Section => ({
    name,
    head: tableHead(['Action', 'Resource', ...(halfDone ? ['Done'] : [])]),
    items: rows.map((change) => changeRow(change, halfDone)),
  })
  // The headline of a clean plan is its counts.
  const counted = reviewing && outcome === 'clean' && changes.length > 0
  const title = `### Changes\n${counted ? '' : `\n${describe(plan, halfDone)}\n`}`
  // A short plan is one table. In a long one, only what destroys something stays in view.
  const short = reviewing && changes.length <= MOST_IN_VIEW
  const first = changes.filter((change) => destroys(change) || short || (halfDone && !change.done))
  const inView = reviewing ? first : first.slice(0, MOST_IN_VIEW)
  const seen = new Set(inView)
  const others = changes.filter((change) => !seen.has(change))
  const main = table('changes', inView)
  return [
    inView.length > 0
      ? { ...main, head: `${title}\n${main.head ?? ''}` }
      : { name: 'changes', items: [title] },
    collapsed(
      plural(others.length, inView.length > 0 ? 'other change' : 'change'),
      table('other changes', others),
    ),
  ]
}

function describe(plan: PlanRecord, halfDone: boolean): string {
  const changes = plan.changes.filter(({ kept }) => !kept)
  if (plan.changes.length === 0) return 'Only outputs change.'
  const done = changes.filter((change) => change.done).length
  const progress = halfDone ? ` **${done} of ${plural(changes.length, 'change')} done.**` : ''
  const earlier = changes.filter((change) => change.earlier).length
  const before = earlier > 0 ? ` ${earlier} had been made before this run.` : ''
  return `${planCounts(plan)}.${progress}${before}`
}

function changeRow(change: PlannedChange, withDone: boolean): string {
  const { action, address, reason, done, earlier } = change
  if (change.kept)
    return tableRow(['⚪ kept, not replaced', code(address), ...(withDone ? ['–'] : [])])
  const resource = reason ? `${code(address)} (${prose(reason)})` : code(address)
  return tableRow([
    ACTIONS[action],
    resource,
    ...(withDone ? [earlier ? 'before' : done ? 'yes' : '**no**'] : []),
  ])
}
