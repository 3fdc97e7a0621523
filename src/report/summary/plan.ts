import { difference, sortBy } from 'es-toolkit/array'
import type { PlannedChange, PlanRecord, RunRecord } from '../../record/record.js'
import { plural } from '../../support/text.js'
import { commandOf, planCounts, stackLabel } from '../verdict.js'
import { collapsed, type Section } from './layout.js'
import { code, prose, table } from './markdown.js'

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
const MODULE = /^(?:module\.[^.[]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\.)+/

/** The changes by module. A long plan folds away all but destroys and unfinished changes. */
export function changeSections(record: RunRecord): Section[] {
  const { plan, outcome, stacks } = record
  if (!plan?.hasChanges) return []
  const reviewing = commandOf(record) === 'plan'
  const halfDone = !reviewing && outcome === 'failed'
  const changes = sorted(plan.changes)
  const destroys = ({ action }: PlannedChange) => action === 'delete' || action === 'replace'
  const noun = record.command === 'run' ? 'Stack' : 'Unit'
  const hasModules = changes.some(moduleOf)
  const moduleCell = (one: PlannedChange) => (moduleOf(one) ? code(moduleOf(one)) : 'root')
  const tableOf = (rows: PlannedChange[]) => {
    const cells = rows.map((change, index) => {
      const above = rows[index - 1]
      const starts = (keyOf: typeof groupOf) => !above || keyOf(above) !== keyOf(change)
      return [
        stacks.length > 1 && starts(stackOf) ? code(stackOf(change)) : '',
        hasModules && starts(groupOf) ? moduleCell(change) : '',
        ...changeCells(change, halfDone),
      ]
    })
    return table([noun, 'Module', 'Action', 'Resource', 'Done'], cells)
  }
  // The headline has the counts of a clean plan, and of a clean run of several stacks.
  const counted = (reviewing || stacks.length > 0) && outcome === 'clean' && changes.length > 0
  const title = `### Changes\n${counted ? '' : `\n${describe(plan, halfDone)}\n`}`
  const short = reviewing && changes.length <= MOST_IN_VIEW
  const first = changes.filter((change) => destroys(change) || short || (halfDone && !change.done))
  const inView = reviewing ? first : first.slice(0, MOST_IN_VIEW)
  const others = difference(changes, inView)
  const { head, items } = tableOf(inView)
  const label = plural(others.length, inView.length > 0 ? 'other change' : 'change')
  return [
    inView.length > 0
      ? { name: 'changes', head: `${title}\n${head}`, items }
      : { name: 'changes', items: [title] },
    collapsed(label, { name: 'other changes', ...tableOf(others) }),
  ]
}

function sorted(changes: readonly PlannedChange[]): PlannedChange[] {
  // Pad numbers to sort them: loading `Intl.Collator` takes longer than writing the summary.
  const padded = (text: string) => text.replace(/\d+/g, (digits) => digits.padStart(12, '0'))
  const keyed = changes.map((change) => {
    const rank = String(ORDER.indexOf(change.action))
    return { change, key: padded([groupOf(change), rank, change.address].join('\0')) }
  })
  return sortBy(keyed, ['key']).map(({ change }) => change)
}

function moduleOf({ address }: PlannedChange): string {
  return MODULE.exec(address)?.[0].slice(0, -1) ?? ''
}

function stackOf(change: PlannedChange): string {
  return stackLabel(change.stack ?? '', change)
}

function groupOf(change: PlannedChange): string {
  return `${stackOf(change)}\0${moduleOf(change)}`
}

function describe(plan: PlanRecord, halfDone: boolean): string {
  const changes = plan.changes.filter(({ kept, action }) => !kept && action !== 'read')
  if (plan.changes.length === 0)
    return plan.drift ? 'No object changes: only state and its outputs do.' : 'Only outputs change.'
  const done = changes.filter((change) => change.done).length
  const progress = halfDone ? ` **${done} of ${plural(changes.length, 'change')} done.**` : ''
  const earlier = changes.filter((change) => change.earlier).length
  const before = earlier > 0 ? ` ${earlier} had been made before this run.` : ''
  return `${planCounts(plan)}.${progress}${before}`
}

function changeCells(change: PlannedChange, withDone: boolean): string[] {
  const { action, address, reason, done, earlier } = change
  if (change.kept) return ['⚪ kept, not replaced', code(address)]
  const resource = reason ? `${code(address)} (${prose(reason)})` : code(address)
  const progress = earlier ? 'before' : done ? 'yes' : '**no**'
  return [ACTIONS[action], resource, withDone ? progress : '']
}
