import path from 'node:path'
import { compact } from 'es-toolkit/array'
import { pick } from 'es-toolkit/object'
import { inputCode } from '../messages/inputs.js'
import type { Notice, RunRecord } from '../record/record.js'
import { stringifyJson } from '../support/json.js'
import { listSome } from '../support/text.js'

/** Every output of the action. `action.yml` and the reference are made from it. */
export const OUTPUTS = {
  outcome: '`clean`, `recovered` or `failed`.',
  attempts: 'How many times the main command, such as `apply`, ran.',
  'failure-class': 'The class of the failure that ended the run; empty if none did.',
  changes: '`true` if the plan has changes, including changes to outputs; otherwise `false`.',
  drift: '`true` if the plan found an object changed outside Terraform; otherwise `false`.',
  'to-add': 'How many resources the first or reviewed plan adds, summed over all stacks.',
  'to-change': 'How many resources that plan changes.',
  'to-destroy': 'How many resources that plan destroys.',
  recoveries:
    'A JSON array of `{address, class, rule, recovery, seconds}`, one for each recovered failure, ' +
    'with `test` or `stack` where that is known.',
  outputs:
    'A JSON object of the non-sensitive Terraform outputs. With several Terragrunt units, it ' +
    'has an object for each.',
  'plan-file': 'The path of the saved or reviewed plan; empty if there is none.',
  'unsaved-state':
    'The paths of state files to upload, one on each line, or empty. Each holds state that ' +
    `the backend refused, or objects that ${inputCode('cleanup')} could not destroy. They are encrypted ` +
    'only if you set a passphrase.',
  'summary-file': `The path of the summary, in Markdown. It is written even with ${inputCode('summary', 'never')}.`,
  'report-file': 'The path of the full report, in JSON.',
} as const

export interface OutputPaths {
  workspace: string
  summaryFile: string
  reportFile: string
}

// A job's outputs may total 1 MB as UTF-16, which is about 500,000 units.
const RECOVERIES_ROOM = 100_000
const OUTPUTS_ROOM = 380_000

/** The action's outputs, with a notice for whatever had to be left out of them. */
export function outputsOf(record: RunRecord, paths: OutputPaths) {
  const { plan, stop } = record
  const recoveries = record.failures
    .filter(({ status }) => status === 'recovered')
    .map((one) => pick(one, ['address', 'class', 'rule', 'recovery', 'seconds', 'test', 'stack']))
  const values = Object.entries(record.outputs)
  const keptRecoveries = fitting(recoveries, RECOVERIES_ROOM)
  const keptValues = fitting(values, OUTPUTS_ROOM)
  const lostRecoveries = recoveries.length - keptRecoveries.size
  const lostValues = values.filter((entry) => !keptValues.has(entry)).map(([name]) => name)
  const outputs: Record<keyof typeof OUTPUTS, string> = {
    outcome: record.outcome,
    attempts: String(record.attempts),
    'failure-class': stop?.kind === 'failure' ? stop.class : '',
    changes: String(plan?.hasChanges ?? false),
    drift: String((plan?.drift?.length ?? 0) > 0),
    'to-add': String(plan?.toAdd ?? 0),
    'to-change': String(plan?.toChange ?? 0),
    'to-destroy': String(plan?.toDestroy ?? 0),
    recoveries: JSON.stringify([...keptRecoveries]),
    outputs: stringifyJson(Object.fromEntries(keptValues)),
    'plan-file': plan?.file ? path.resolve(paths.workspace, plan.file) : '',
    'unsaved-state': record.unsavedState ?? '',
    'summary-file': paths.summaryFile,
    'report-file': paths.reportFile,
  }
  const notices = compact([
    lostRecoveries > 0 && leftOut('recoveries', `${lostRecoveries} of its entries`),
    lostValues.length > 0 && leftOut('outputs', listSome(lostValues)),
  ])
  return { outputs, notices }
}

/** The items whose JSON fits in `room`, in their order. The largest are left out first. */
function fitting<T>(items: readonly T[], room: number): Set<T> {
  const kept = new Set(items)
  const sized = items.map((item) => ({ item, size: stringifyJson(item).length + 1 }))
  let total = sized.reduce((sum, { size }) => sum + size, 0)
  for (const { item, size } of sized.reverse().sort((a, b) => b.size - a.size)) {
    if (total <= room) break
    kept.delete(item)
    total -= size
  }
  return kept
}

function leftOut(output: string, what: string): Notice {
  const text = `The "${output}" output leaves out ${what}, to fit GitHub's limit on outputs.`
  return { level: 'warning', text: `${text} The file in "report-file" has everything.` }
}
