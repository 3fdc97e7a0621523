// What a pull request's two jobs cost, with a provider that is slow to start.
import { execFileSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DIST, startAws } from '../../test/lab/index.js'
import { cellsOf, compare, ratioTarget } from '../support/by-hand.js'
import { assertSucceeded } from '../support/measure.js'
import { table } from '../support/page.js'
import { SERVER } from './platform.js'
import { createLogGroups, SIZE } from './stack.js'

const REPEATS = 5
const FILE = { 'plan-file': 'tfplan', 'plan-passphrase': 'only for the benchmark' }
const PLAN = 'terraform init; terraform plan'

export function planAws(options) {
  return measure(options, createLogGroups, 1.2, [
    { name: 'Plan', script: PLAN, inputs: { command: 'plan' } },
    {
      name: 'Plan to an encrypted file',
      script: `${PLAN} -out=tfplan`,
      inputs: { command: 'plan', ...FILE },
    },
  ])
}

export function reviewedAws(options) {
  const script = 'terraform init; terraform apply tfplan'
  const inputs = { ...FILE, 'stale-plan': 'resume' }
  return measure(options, createPlanned, 1.15, [{ name: 'Reviewed apply', script, inputs }])
}

/** A stack that has not been initialized, with a plan for the action and the same one for Terraform. */
async function createPlanned(aws) {
  const stack = createLogGroups(aws)
  assertSucceeded(await stack.action({ command: 'plan', ...FILE }), 'clean')
  const decrypt = [join(DIST, 'cli.js'), 'decrypt', join(stack.workspace, FILE['plan-file'])]
  const env = { TF_RECOVER_PLAN_PASSPHRASE: FILE['plan-passphrase'] }
  writeFileSync(join(stack.dir, 'tfplan'), execFileSync(process.execPath, decrypt, { env }))
  rmSync(join(stack.dir, '.terraform'), { recursive: true })
  return stack
}

async function measure(options, create, limit, cases) {
  const aws = await startAws()
  const repeats = options.repeats ?? (options.quick ? 1 : REPEATS)
  const [rows, targets] = [[], []]
  for (const { name, ...work } of cases) {
    const title = `${name}, with ${SIZE} AWS resources`
    const runs = await compare(title, () => create(aws), repeats, options, work)
    const processes = runs.action[0].commands.map((command) => command.name).join(', ')
    rows.push(
      { Case: name, Figure: 'Wall time', ...cellsOf(runs, 'seconds'), Processes: processes },
      { Case: name, Figure: 'CPU time', ...cellsOf(runs, 'allCpuSeconds'), Processes: processes },
    )
    targets.push(ratioTarget(`${title}, against by hand`, runs, 'seconds', limit))
  }
  return { tables: [table(rows)], targets, server: SERVER }
}
