// The `workspace` input, and `manage-workspace`.
import { input } from '../../messages/inputs.js'
import { appliesReviewed } from '../../settings/settings.js'
import { messageOf, UserError } from '../../support/errors.js'
import { listSome, shellWord } from '../../support/text.js'
import type { SavedPlan } from '../../terraform/stack.js'
import type { StackRun } from '../stack-run.js'

/** Resolves to false if the workspace to destroy is gone already. */
export async function selectWorkspace({ settings, stack, ledger }: StackRun): Promise<boolean> {
  const { workspace: name, manageWorkspace, command } = settings
  if (name === undefined) return true
  const workspaces = await stack.workspaces()
  if (!workspaces.includes(name)) {
    if (manageWorkspace && command === 'destroy') {
      ledger.notice('info', `There is no workspace ${name}.`)
      return false
    }
    // Planning created the workspace. If it has since been deleted, a reviewed plan must
    // not revive it.
    if (!manageWorkspace || appliesReviewed(settings)) {
      const how = settings.stack?.isUnit
        ? `run "terragrunt run --all -- workspace new ${shellWord(name)}"`
        : `set ${input('manage-workspace')}`
      const advice = manageWorkspace ? 'Plan again.' : `To create it, ${how}.`
      throw new UserError(
        `${input('workspace')} is ${name}, which does not exist. ` +
          `The workspaces are: ${listSome(workspaces, 20)}. ${advice}`,
      )
    }
    await stack.manageWorkspace('new', name).catch(async (error: unknown) => {
      // Another run may have just created the workspace.
      if (!(await stack.workspaces()).includes(name)) throw error
    })
    ledger.notice('info', `Created the workspace ${name}.`)
  }
  stack.useWorkspace(name)
  return true
}

/** Deletes the workspace after a full destroy. Terraform refuses if it still has resources. */
export async function dropWorkspace(
  { settings, stack, ledger }: StackRun,
  reviewed: SavedPlan | undefined,
): Promise<void> {
  const { workspace: name = 'default', manageWorkspace, command } = settings
  const { mode, scope } = stack.args
  if (!manageWorkspace || name === 'default' || command === 'plan' || mode !== 'destroy') return
  const { targets = [], excludes = [] } = (await reviewed?.archive()) ?? {}
  if (scope.length + targets.length + excludes.length > 0) return
  try {
    await stack.manageWorkspace('delete', name)
    ledger.notice('info', `Deleted the workspace ${name}.`)
  } catch (error) {
    ledger.notice('warning', `The workspace ${name} could not be deleted: ${messageOf(error)}`)
  }
}
