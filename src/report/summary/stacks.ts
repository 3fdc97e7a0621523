import type { RunRecord, StackRecord } from '../../record/record.js'
import { namedWorkspaceOf } from '../../record/stacks.js'
import { plural } from '../../support/text.js'
import { byName, commandOf, ENGINES, stackNotes } from '../verdict.js'
import { collapsed, partlyFolded, type Section } from './layout.js'
import { code, marked, prose, table } from './markdown.js'

const MOST_IN_VIEW = 25

/** In order of urgency, which is also the order of the rows. */
const OUTCOMES: Record<StackRecord['outcome'], string> = {
  failed: marked('❌', 'failed'),
  unfinished: marked('⏳', 'unfinished'),
  skipped: marked('⏭️', 'skipped'),
  recovered: marked('🩹', 'recovered'),
  clean: marked('✅', 'done'),
}
const ORDER = Object.keys(OUTCOMES)

/** A row for each of Terragrunt's units, or for each call of a script. */
export function stackSections(record: RunRecord): Section[] {
  const { stacks } = record
  if (stacks.length === 0) return []
  const noun = record.command === 'run' ? 'Stack' : 'Unit'
  const differ = (of: (stack: StackRecord) => string | undefined) =>
    new Set(stacks.flatMap((stack) => of(stack) ?? [])).size > 1
  const [commandsDiffer, enginesDiffer] = [differ(({ command }) => command), differ(engineOf)]
  const hasWorkspaces = stacks.some((one) => namedWorkspaceOf(one).workspace)
  const rank = ({ outcome, plan }: StackRecord) =>
    ORDER.indexOf(outcome) + Number(outcome === 'clean' && !plan?.hasChanges)
  // A script's calls stay in the order in which it made them.
  const sorted = commandsDiffer
    ? stacks
    : stacks.toSorted((a, b) => rank(a) - rank(b) || byName(a, b))
  const cell = (count?: number) => (count ? String(count) : '')
  const rows = sorted.map((stack) => ({
    [noun]: code(stack.name),
    Workspace: hasWorkspaces && stack.state ? code(stack.state.workspace) : '',
    Command: commandsDiffer ? stack.command : '',
    Outcome: outcomeOf(stack),
    Add: cell(stack.plan?.toAdd),
    Change: cell(stack.plan?.toChange),
    Destroy: cell(stack.plan?.toDestroy),
    Recoveries: cell(stack.recoveries),
    Engine: enginesDiffer ? prose(engineOf(stack) ?? '') : '',
    Note: prose(stackNotes(stack, record)),
  }))
  const cells = table(Object.keys(rows[0] ?? {}), rows.map(Object.values<string>))
  if (commandOf(record) === 'test') {
    const label = `${plural(rows.length, 'call')} to Terraform`
    return [collapsed(label, { name: 'more stacks', ...cells })]
  }
  const section = { name: 'stacks', title: `${noun}s`, ...cells } as const
  return partlyFolded(section, MOST_IN_VIEW, noun.toLowerCase())
}

function outcomeOf({ outcome, stop, command, plan, mockedBy }: StackRecord): string {
  if (stop?.kind === 'cancelled') return marked('⏹️', 'interrupted')
  if (outcome !== 'clean') return OUTCOMES[outcome]
  if (mockedBy.length > 0) return marked('⚠️', 'mocked')
  if (plan?.hasChanges === false) return marked('✅', 'no changes')
  return command === 'plan' ? marked('✅', 'planned') : OUTCOMES.clean
}

function engineOf({ engine }: StackRecord): string | undefined {
  return engine ? `${ENGINES[engine.name]} ${engine.version}` : undefined
}
