import type { Run } from '../../runtime/runtime.js'
import type { Tool } from '../../terraform/cli/tool.js'
import { begin } from './begin.js'
import { openChecked } from './open-stack.js'

/** Runs `plan`, `apply` or `destroy` on the real tools. Most of the engine loads during `init`. */
export async function runTerraform(run: Run, tool: Promise<Tool>): Promise<void> {
  const stack = await openChecked(run, tool)
  const begun = await begin({ ...run, stack })
  try {
    const { continueTerraform } = await import('./connect.js')
    await continueTerraform(run, stack, begun)
  } finally {
    await Promise.allSettled([begun.firstInit])
  }
}
