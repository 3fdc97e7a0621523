import { timeLimit } from '../../support/signals.js'
import type { Import } from '../../terraform/plan/import-file.js'
import type { Stack } from '../../terraform/stack.js'
import { editState, fillAttributes, type InstanceEdit } from '../../terraform/state/state.js'

const LONGEST_PLAN_MS = 5 * 60_000

/** What is known of an object, and the provider's import leaves out. */
export interface Known {
  /** Attributes of dynamic type. */
  values?: Record<string, unknown>
  edit?: InstanceEdit
  /** Its create was cut short, so no later run may take it for whole. */
  isTainted?: boolean
  /** Without the edit, state would have a secret in clear. */
  hidesSecrets?: boolean
}

/** Records an object in state without applying anything. */
export async function importNow(stack: Stack, wanted: Import, known: Known = {}): Promise<void> {
  const { values, edit: own, isTainted } = known
  const edit: InstanceEdit = (instance) => {
    own?.(instance)
    if (values) fillAttributes(values)(instance)
    if (isTainted) instance.status = 'tainted'
  }
  // A plan's file has the state with the import made, so the object and its edit take one write.
  if (stack.previewsImports && (await copyFromPlan(stack, wanted, edit).catch(() => false))) return
  if (isTainted) throw new Error('It cannot be imported and tainted in one write of state.')
  if (known.hidesSecrets) throw new Error('A bare import would put its secrets into state.')
  await stack.state.import(wanted)
  if (own ?? values) await stack.state.edit(wanted.address, edit)
}

async function copyFromPlan(stack: Stack, wanted: Import, edit: InstanceEdit): Promise<boolean> {
  const { address } = wanted
  // Only the write needs the lock, and that waits for it.
  const readOnly = { until: timeLimit(LONGEST_PLAN_MS) }
  const { errors, plan } = await stack.plan({
    targets: [address],
    imports: [wanted],
    quiet: true,
    readOnly,
  })
  if (errors.length > 0) return false
  const state = await plan.priorState()
  if (state === undefined) return false
  await stack.state.copyIn([address], editState(state, new Map([[address, edit]])))
  return true
}
