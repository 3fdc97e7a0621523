import type { Import } from '../../terraform/plan/import-file.js'
import type { Stack } from '../../terraform/stack.js'

/**
 * Records an object in state without applying anything. `known` are attributes that the provider's
 * import leaves empty.
 */
export async function importNow(
  stack: Stack,
  wanted: Import,
  known?: Record<string, unknown>,
): Promise<void> {
  try {
    await stack.state.import(wanted)
  } catch (error) {
    // The command takes whatever is not created yet for unknown, so it fails on a valid `for_each`
    // over such a resource. A plan does not, and its file has the state with the import made.
    const isCopied = stack.previewsImports && (await copyFromPlan(stack, wanted).catch(() => false))
    if (!isCopied) throw error
  }
  if (known) await stack.state.fill(wanted.address, known)
}

async function copyFromPlan(stack: Stack, wanted: Import): Promise<boolean> {
  const { address } = wanted
  const { errors, plan } = await stack.plan({ targets: [address], imports: [wanted], quiet: true })
  if (errors.length > 0) return false
  const state = await plan.priorState()
  if (state !== undefined) await stack.state.copyIn([address], state)
  return state !== undefined
}
