import type { Import } from '../../terraform/plan/import-file.js'
import type { Stack } from '../../terraform/stack.js'
import { editState, type InstanceEdit } from '../../terraform/state/state.js'

/** What is known of an object, and the provider's import leaves out. */
export interface Known {
  /** Attributes of dynamic type. */
  values?: Record<string, unknown>
  edit?: InstanceEdit
}

/** Records an object in state without applying anything. */
export async function importNow(stack: Stack, wanted: Import, known: Known = {}): Promise<void> {
  const { values, edit } = known
  const copy = async () =>
    stack.previewsImports && (await copyFromPlan(stack, wanted, edit).catch(() => false))
  // The command would write the instance as it is before the edit, and a backend may keep that version.
  if (!edit || !(await copy())) {
    try {
      await stack.state.import(wanted)
    } catch (error) {
      // The command takes whatever is not created yet for unknown, so it fails on a valid `for_each`
      // over such a resource. A plan does not, and its file has the state with the import made.
      if (edit || !(await copy())) throw error
    }
    if (edit) await stack.state.edit(wanted.address, edit)
  }
  if (values) await stack.state.fill(wanted.address, values)
}

async function copyFromPlan(stack: Stack, wanted: Import, edit?: InstanceEdit): Promise<boolean> {
  const { address } = wanted
  const { errors, plan } = await stack.plan({ targets: [address], imports: [wanted], quiet: true })
  if (errors.length > 0) return false
  const state = await plan.priorState()
  if (state === undefined) return false
  await stack.state.copyIn([address], edit ? editState(state, new Map([[address, edit]])) : state)
  return true
}
