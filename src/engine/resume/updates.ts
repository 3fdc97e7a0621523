// An update that failed in an earlier try may have left its new values in state, and on the object.
// The next plan is then empty, whether the update went on to succeed or to fail.
import { liveObject } from '../../platforms/sighting.js'
import { can } from '../../platforms/target.js'
import type { Evidence } from '../../policy/model.js'
import { valueAt } from '../../support/json.js'
import { blockOf } from '../../terraform/address.js'
import type { ResourceChange } from '../../terraform/plan/plan.js'
import type { Schemas } from '../../terraform/plan/schema.js'
import { haltOnDepartures } from '../contract/stale.js'
import type { Inspection } from '../evidence/inspection.js'
import type { StackRun } from '../stack-run.js'
import type { Survey } from './survey.js'

const WORDING = {
  rule: 'unproven-update',
  reason: 'An earlier apply began its update, and nothing shows that the update succeeded.',
  message: 'State has the new values of an update that may have failed.',
  refusal: 'An empty plan does not show that the object is ready.',
}
const CHECK_IT = {
  text: "Check the object in its provider's console. Once it is ready, plan again, and apply that plan.",
}

/** Halts unless each update that looks done is proved to be. Whatever can be awaited has been. */
export async function proveEarlierUpdates(run: StackRun, inspection: Inspection, { done }: Survey) {
  const { stack } = run
  const updates = done.filter(({ mode, action }) => mode === 'managed' && action === 'update')
  if (updates.length === 0) return
  const [schemas, { instances }] = await Promise.all([stack.schemas(), stack.state.read()])
  // Terraform makes nothing whose dependency has failed. An update of it may be an echo too.
  const made = done.filter(({ action }) => action === 'create' || action === 'replace')
  const built = new Set(made.map(({ address }) => address))
  const builtOn = new Set(
    instances.flatMap((one) => (built.has(one.address) ? one.dependencies : [])),
  )
  // State names the block that is depended on, and not its instance.
  const doubted = updates.filter(
    ({ address }) => address !== blockOf(address) || !builtOn.has(address),
  )
  const departures = (await inspection.ofRecorded(doubted)).flatMap((evidence) => {
    const change = doubted.find(({ address }) => address === evidence.address)
    const fact = change && doubtOn(evidence, hasUpdateTimeout(schemas, change))
    return fact ? { address: evidence.address, facts: [fact], nextStep: CHECK_IT } : []
  })
  if (departures.length > 0) await haltOnDepartures(run, departures, WORDING)
}

function doubtOn({ sighting, target }: Evidence, takesTime: boolean): string | undefined {
  if (sighting.kind === 'blind') {
    return can(target, 'look') || takesTime ? `It cannot be read: ${sighting.reason}.` : undefined
  }
  const object = liveObject(sighting)
  if (!object) return 'It is gone, or is being deleted.'
  if (object.readiness) return object.readiness === 'ready' ? undefined : 'It is not ready.'
  return takesTime && object.isProvidersView && !object.hasNoStatus
    ? 'Its type has an update timeout, so an update can fail late, and its provider shows no status.'
    : undefined
}

function hasUpdateTimeout(schemas: Schemas, { provider, type }: ResourceChange): boolean {
  const block = valueAt(schemas.get(provider), type, 'block')
  return [
    ['block_types', 'timeouts', 'block', 'attributes'],
    ['attributes', 'timeouts', 'nested_type', 'attributes'],
    ['attributes', 'timeouts', 'type', 1],
  ].some((path) => valueAt(block, ...path, 'update') !== undefined)
}
