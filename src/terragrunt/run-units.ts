// `tool: terragrunt`. Terragrunt finds the units, orders them and runs them at once. It calls a launcher
// in place of the engine, which hands each unit to this process.
import path from 'node:path'
import { requireApproval } from '../engine/run/approval.js'
import { writePlanJson } from '../engine/run/plan/plan-file.js'
import type { Run } from '../runtime/runtime.js'
import { appliesReviewed } from '../settings/settings.js'
import { stackName, unitsUnder } from '../suite/exchange/place.js'
import { installShims } from '../suite/install.js'
import { finishCalls, runCommand } from '../suite/process.js'
import type { CallRequest } from '../suite/shim/request.js'
import { UserError } from '../support/errors.js'
import { shellWord } from '../support/text.js'
import { findExecutable } from '../terraform/cli/tool.js'
import { textEvent } from '../terraform/events/events.js'
import { terragruntArguments, checkReviewed, environmentOf } from './arguments.js'
import { wrapAuthCommand } from './auth.js'
import { enginesFor } from './binaries.js'
import { conclude } from './conclude.js'
import { TerragruntLog } from './log.js'
import { readPlans } from './plans.js'
import { requireUnprotectedUnits } from './protect.js'
import { leftOutOf } from './restore.js'
import { serveUnits } from './unit.js'
import { Units, type OpenLog } from './units.js'

/** It rejects with a `Halt` if the run is to fail. */
export async function runUnits(run: Run, openLog: OpenLog): Promise<void> {
  const { settings, ledger } = run
  const { scratch, log, cancel, env } = run.runtime
  const terragrunt = findExecutable(settings.tool, settings.root, env)
  const reviewed = appliesReviewed(settings) ? await readPlans(run) : undefined
  if (reviewed) {
    checkReviewed(settings, reviewed)
    requireUnprotectedUnits(settings, reviewed)
  }
  // A unit that is skipped, or whose init fails, would otherwise keep an older run's plan JSON.
  for (const home of settings.planJson === undefined ? [] : unitsUnder(settings.directory))
    await writePlanJson(run, undefined, stackName(home, settings.directory))
  const { engines, args, chosen } = enginesFor(run)
  if (!reviewed) await approveUnits(run)

  const shims = installShims(run, engines)
  reviewed?.unpack(shims.exchange)
  if (reviewed) ledger.append({ type: 'plans-filed', file: settings.planFile ?? '' })
  const units = new Units(run, shims.exchange, openLog, reviewed)
  const terragruntLog = new TerragruntLog(
    units.facts,
    /^(debug|trace)$/.test(env.TG_LOG_LEVEL ?? ''),
  )
  const reportFile = scratch.file('terragrunt-report.json')
  const auth = wrapAuthCommand(args, env, shims.exchange)
  const words = [terragrunt, ...terragruntArguments(settings, auth.args, reviewed, reportFile)]

  cancel.throwIfAborted()
  log.group('Terragrunt')
  const command = {
    script: `exec ${words.map(shellWord).join(' ')}`,
    env: {
      ...environmentOf(env),
      ...(chosen && { TG_TF_PATH: path.join(shims.directory, chosen) }),
    },
    shims,
    relay: units,
    serve(request: CallRequest) {
      units.hand(auth.newCredentials())
      return serveUnits(units, request)
    },
    read(lines: string[]) {
      units.hand(auth.newCredentials())
      return lines.flatMap((line) => terragruntLog.read(line))
    },
  }
  const exit = reviewed?.units.length === 0 ? 0 : await runCommand(run, command)
  for (const line of terragruntLog.end()) log.output(textEvent(line))
  log.endGroup()
  // If no unit has run, the inputs that name units have not been checked yet.
  if (!cancel.aborted) await units.admit(exit === 0)
  const leftOut = leftOutOf(
    units.restored,
    units.namesWhere(({ outcome }) => outcome !== 'skipped'),
  )
  try {
    cancel.throwIfAborted()
    await conclude(run, { units, terragruntLog, exit, reportFile })
  } catch (error) {
    if (leftOut) ledger.notice('warning', leftOut)
    throw error
  }
  if (leftOut) throw new UserError(leftOut)
}

/** Finishes such a run after its own process has ended. */
export async function finishUnits(run: Run, openLog: OpenLog): Promise<void> {
  await finishCalls(run, (exchange) => new Units(run, exchange, openLog), serveUnits)
  run.runtime.cancel.throwIfAborted()
}

/** Asks for approval before Terragrunt starts, because its hooks may already change things. */
async function approveUnits(run: Run): Promise<void> {
  const { command } = run.settings
  if (command === 'plan') return
  const verb = command === 'destroy' ? 'Destroy' : 'Apply'
  const question = `${verb} every unit that Terragrunt selects, without seeing their plans?`
  await requireApproval(run, question, 'It was not approved, so nothing was applied.')
}
