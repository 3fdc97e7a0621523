// An update that fails can leave a new revision of its object and record none of it in state, as a
// Helm upgrade does. The next refresh then finds a change that Terraform itself has made.
import { liveObject } from '../../platforms/observation.js'
import { traitsOf } from '../../platforms/traits.js'
import { typeOf } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { SavedPlan } from '../../terraform/stack.js'
import type { PlannedRun } from '../stack-run.js'
import { observeRecorded } from './conflicts.js'

const hasRevisions = (type: string) => 'revisionOf' in traitsOf(type)

/** Whether `revisedByTerraform` may need to read objects. Starts no Terraform process. */
export async function mayHaveRevisions(saved: SavedPlan): Promise<boolean> {
  if (saved.drifted) return saved.drifted.some(({ address }) => hasRevisions(typeOf(address)))
  if (!(await saved.archive())) return true
  return (await saved.priorState()).instances.some(({ type }) => hasRevisions(type))
}

/** The addresses in `drift` whose new revision is seen to have been written by Terraform. */
export async function revisedByTerraform(run: PlannedRun, drift: readonly ResourceChange[]) {
  const revised = drift.filter(({ type, action, before, after }) => {
    const traits = traitsOf(type)
    return action === 'update' && traits.revisionOf?.(before) !== traits.revisionOf?.(after)
  })
  const statuses = await observeRecorded(run, revised).catch(() => [])
  return statuses
    .filter(({ observation }) => liveObject(observation)?.writtenByTerraform)
    .map(({ address }) => address)
}
