// The start of a job, up to its first process. `init` waits for all that this file imports.
import { input } from '../../messages/inputs.js'
import type { Run } from '../../runtime/runtime.js'
import { appliesReviewed } from '../../settings/settings.js'
import { UserError } from '../../support/errors.js'
import { lastValue } from '../../terraform/arguments/flags.js'
import type { Result } from '../../terraform/cli/cli.js'
import type { Stack } from '../../terraform/stack.js'
import { readRestored } from '../backend/export-unsaved.js'
import { preparePlanKey, readPlanFile, writePlanJson } from './plan/plan-file.js'

type Opened = Run & { stack: Stack }

export type Begun = Awaited<ReturnType<typeof begin>>

/** Reads the files that the job is given and, if all is well, starts `init`. */
export async function begin(run: Opened) {
  const { settings, stack } = run
  await writePlanJson(run)
  requireRefresh(run)
  preparePlanKey(settings)
  const content = appliesReviewed(settings) ? await readPlanFile(settings) : undefined
  const restored = await readRestored(run)
  const loaded = content && stack.load(content)
  if (loaded) await stack.takeConstants(loaded)
  return { content, restored, loaded, firstInit: startInit(run) }
}

/** Starts the first try of `init`, unless the settings turn that off. */
export function startInit(run: Opened, args: readonly string[] = []): Promise<Result> | undefined {
  const { log, cancel } = run.runtime
  if (!run.settings.init) return undefined
  log.group('Init')
  cancel.throwIfAborted()
  const running = run.stack.init(args)
  // It may reject before anything awaits it.
  running.catch(() => undefined)
  return running
}

/** Rejects `fail-on-drift` with `-refresh=false`, since the check would always pass. */
function requireRefresh({ settings, stack }: Opened): void {
  if (!settings.failOnDrift || lastValue(stack.args.other, 'refresh') !== 'false') return
  throw new UserError(
    `${input('fail-on-drift')} needs a refresh, and this plan has -refresh=false. Take that out of ` +
      `${input('plan-args')}, TF_CLI_ARGS, TF_CLI_ARGS_plan or Terragrunt's extra_arguments.`,
  )
}
