// Previews what imports would put into state, using plans that take no lock and write nothing.
import { chunk, groupBy } from 'es-toolkit/array'
import { messageOf } from '../../support/errors.js'
import { childrenOf } from '../../support/json.js'
import { typeOf } from '../../terraform/address.js'
import { describeDiagnostic } from '../../terraform/cli/cli.js'
import type { Import } from '../../terraform/plan/import-file.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import { changeAt } from '../contract/contract.js'
import type { StackRun } from '../stack-run.js'
import { learnPlanSecrets } from './learn-secrets.js'
import { readPlan } from './plans.js'

/** One failed import can block others in its plan, so they are retried in smaller groups. */
const MOST_FAILED_PLANS = 12

export interface ImportPreview {
  values: unknown
  /** The text of a state that has the object. Undefined if the plan is encrypted. */
  source: string | undefined
  /** What a plan would do to the object once it is in state. */
  change(): Promise<ResourceChange | undefined>
}

/** By address, the preview or the reason that it failed. Imports that read nothing are omitted. */
export async function previewImports(run: StackRun, imports: readonly Import[]) {
  const previews = new Map<string, ImportPreview | string>()
  const groups = imports.length > 0 ? [imports] : []
  for (let failed = 0, group = groups.shift(); group; group = groups.shift()) {
    const { found, error } = await previewGroup(run, group).catch((thrown: unknown) => ({
      found: [],
      error: messageOf(thrown),
    }))
    for (const entry of found) previews.set(...entry)
    const rest = group.filter(({ address }) => !previews.has(address))
    if (error === undefined || rest.length === 0) continue
    if (group.length > 1 && (found.length > 0 || ++failed <= MOST_FAILED_PLANS))
      groups.push(...(found[0] ? [rest] : split(rest)))
    else for (const { address } of rest) previews.set(address, `its import failed: ${error}`)
  }
  return previews
}

/** Terraform saves a failed plan as far as it got, so it may still hold some of the imports. */
async function previewGroup(run: StackRun, imports: readonly Import[]) {
  const { known, ...planned } = await run.reader.planImports(imports, run.runtime.forceStop)
  const { plan } = planned
  const [error] = planned.errors
  // Learn secrets only if an error will be quoted: a cancelled run has no time to read the plan.
  if (error) await learnPlanSecrets(run, planned)
  const read = imports.filter(({ address }) => childrenOf(known.get(address)).length > 0)
  const source = read[0] && (await plan.archive()) && (await plan.priorText())
  const found = read.map(({ address }) => {
    const change = async () => changeAt(await readPlan(run, plan), address)
    return [address, { values: known.get(address), source, change }] as const
  })
  return { found, error: error && describeDiagnostic(error) }
}

function split(group: readonly Import[]): Import[][] {
  const byType = Object.values(groupBy(group, ({ address }) => typeOf(address)))
  return byType.length > 1 ? byType : chunk(group, Math.ceil(group.length / 2))
}
