// Serves Terragrunt's calls to the engine. A unit's plan, apply or destroy is run as any stack is.
import { copyFileSync, existsSync, mkdtempSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { pick } from 'es-toolkit/object'
import { NO_CHANGES } from '../engine/contract/describe.js'
import { prepare } from '../engine/run/job.js'
import type { StackRun } from '../engine/stack-run.js'
import { input } from '../messages/inputs.js'
import type { RunRecord } from '../record/record.js'
import { WORKTREE } from '../suite/exchange/place.js'
import { settingsFor, type CallSettings } from '../suite/exchange/settings.js'
import { readCall } from '../suite/shim/call.js'
import type { Work } from '../suite/shim/hazards.js'
import { serveInit } from '../suite/shim/init.js'
import { serveOutputs } from '../suite/shim/outputs.js'
import { ask, passThrough } from '../suite/shim/pass-through.js'
import type { CallRequest } from '../suite/shim/request.js'
import { leftRunOf, runCall } from '../suite/shim/run-call.js'
import { messageOf, UserError } from '../support/errors.js'
import { mapStrings, scalarsOf, textAt, tryParseJson } from '../support/json.js'
import { listSome } from '../support/text.js'
import { UNSUPPORTED } from '../terraform/arguments/arguments.js'
import { flagsNamed, isOn, readOnlyFlags, type Flag } from '../terraform/arguments/flags.js'
import { changesOutputs } from '../terraform/events/events.js'
import { unitCommandOf, featuresOf, GUARDED, withoutGuard } from './arguments.js'
import { basisOf, changedInputs, haltAsOutdated, whyOutdated, type UnitBasis } from './basis.js'
import { engineFor } from './binaries.js'
import { obstacleToRetry, workOfTry } from './errors.js'
import { planFileOf, type ReviewedUnit } from './plans.js'
import { asLaterStage, asRetry, hasMoved } from './replan.js'
import type { Try, Units } from './units.js'

/** The inputs that apply to each unit, in addition to those that every call gets. */
const UNIT_INPUTS = [
  ...(['vars', 'targets', 'parallelism', 'workspace', 'replace', 'replaceFrom'] as const),
  ...(['taint', 'unlock', 'stalePlan', 'predict', 'planJson', 'failOnDrift'] as const),
]

const HAS_CHANGES = 2

export async function serveUnits(units: Units, given: CallRequest): Promise<number> {
  const { launcher, args, cwd, directory } = given
  const env = withoutGuard(given.env)
  // Terragrunt may have added credentials, as for `iam_role`, which `init` and hooks could print.
  units.run.runtime.secrets.addNamed(Object.entries(env))
  const place = launcher.remember('place', () => units.placeOf(directory)) ?? undefined
  const request = { ...given, env, call: readCall(args, env, cwd), place }
  await units.admit()
  return route(units, request).catch((error: unknown) => {
    if (place) units.refused.add(place.name)
    throw error
  })
}

async function route(units: Units, given: CallRequest): Promise<number> {
  const { call, env, args, place, launcher } = given
  // A hook's own calls to Terraform pass through: they get no inputs, and are not reported.
  const isOfHook = env.TG_CTX_HOOK_NAME !== undefined
  const file = launcher.remember('file', () =>
    isOfHook ? given.file : engineFor(units.facts, given),
  )
  const request = { ...given, file }
  // So do those of a `run_cmd`. It runs outside any unit's cache, and without Terragrunt's `-input=false`.
  const isOfUnit = !isOfHook && (place !== undefined || args.includes('-input=false'))
  if (isOfUnit && GUARDED.includes(call.command)) return runUnit(units, request)
  if (call.kind === 'init') return serveInit(request)
  if (call.command === 'output') return serveOutputs(await inWorkspace(request))
  return (await passThrough(request)).exit
}

/**
 * Sets the workspace for one `output` call. If Terragrunt had it, its `init` would create a
 * misspelt one.
 */
async function inWorkspace(request: CallRequest): Promise<CallRequest> {
  const { workspace } = request.relay.run.settings
  if (workspace === undefined) return request
  const listing = await ask(request, 'workspace', 'list').catch((error: unknown) => {
    throw new UserError(`The workspaces of a dependency cannot be listed: ${messageOf(error)}`)
  })
  // Reading the outputs of a workspace that is missing creates it.
  if (!listing.split('\n').some((line) => line.slice(2) === workspace)) {
    throw new UserError(
      `${input('workspace')} is ${workspace}, which does not exist in a dependency.`,
    )
  }
  return { ...request, env: { ...request.env, TF_WORKSPACE: workspace } }
}

async function runUnit(units: Units, request: CallRequest): Promise<number> {
  const { exchange, call, launcher, directory, place } = request
  const isLate = launcher.isInherited ? !leftRunOf(request) : units.run.runtime.cancel.aborted
  if (isLate) throw new UserError('The run is stopping, so this unit was not started.')
  if (!units.facts.queue && !launcher.isInherited) {
    throw new UserError(
      'Terragrunt did not list its units in its log. Use Terragrunt 1.0 or later.',
    )
  }
  const shared = place && settingsFor(exchange, directory, place)
  if (!shared)
    throw new UserError(
      `Terragrunt called Terraform in ${directory}, and its log does not say for which unit. Nothing was run there.`,
    )
  const { name } = place
  const reviewed = units.reviewed?.units.find((one) => one.name === name)
  if (units.reviewed && !reviewed) {
    launcher.write('stdout', 'The reviewed plan does not have this unit, so it is left as it is.\n')
    return 0
  }
  const blockedBy = call.subject === 'plan' ? [] : units.blockersOf(name)
  if (blockedBy.length > 0) {
    units.update({ ...units.bare(name), blockedBy })
    launcher.write('stderr', `This unit was skipped, because ${listSome(blockedBy)} failed.\n`)
    return 1
  }
  const earlier = units.tries.get(name)
  if (earlier && (earlier.obstacle !== undefined || !earlier.record.stop)) {
    if (earlier.obstacle)
      units.notice(name, 'warning', `Terragrunt's retry was refused. ${earlier.obstacle}`)
    return answer(request, earlier.record)
  }

  const extra = flagsIn(request.args.slice(1))
  const settings = settingsOf(units, shared, call.command, extra)
  // An earlier try has made the reviewed plan stale, so resume it, with the same checks as a re-run.
  if (earlier?.hasWritten) settings.stalePlan = 'resume'
  const command = call.subject ?? 'plan'
  const isRemoved =
    isOn(extra, 'destroy') && !unitCommandOf(units.run.settings, units.reviewed).destroys
  units.update({ ...units.bare(name), command, outcome: 'unfinished' })
  const found: Pick<Try, 'basis' | 'changesOutputs'> & Work = { changesOutputs: false, begun: [] }
  const log = units.openLog((text) => launcher.write('stdout', text), request.env)
  const output = log.output.bind(log)
  log.output = (event) => {
    found.changesOutputs ||= changesOutputs(event)
    output(event)
  }
  const result = await runCall(request, settings, log, async (run, job) => {
    run.runtime.secrets.addCredentials(handedTo(request))
    if (launcher.isInherited) return job(run)
    requireLastingState(run)
    found.basis = await basisOf(run, units.facts, featuresOf(units.run), name, extra)
    const changes = earlier?.changes
    const own = reviewed
      ? await forReviewed(run, units, reviewed, found.basis, isRemoved)
      : changes && command !== 'plan'
        ? asRetry(run, changes)
        : run
    try {
      if (own) await job(own)
    } catch (error) {
      Object.assign(found, await workOfTry(run))
      throw error
    }
  })
  const { planFile } = units.run.settings
  const record = replacePath(keepUnsaved(result.record), planFileOf(exchange, name), planFile)
  units.tries.set(name, {
    ...found,
    isRemoved,
    record,
    obstacle: obstacleToRetry(record, found),
    hasWritten: found.begun.length > 0 || earlier?.hasWritten === true,
    changes: record.plan?.changes ?? earlier?.changes,
  })
  units.report(settings, { ...result, record, caller: { id: name } }, { command })
  return answer(request, record)
}

/**
 * Prints the errors and gives the exit code. Terragrunt matches `errors` and `error_hook`
 * against stderr.
 */
function answer({ launcher, call }: CallRequest, { stop, failures, plan }: RunRecord): number {
  const isDetailed = call.subject === 'plan' && isOn(call.flags, 'detailed-exitcode')
  if (!stop) return isDetailed && plan?.hasChanges ? HAS_CHANGES : 0
  const left = failures.flatMap(({ status, message }) => (status === 'recovered' ? [] : message))
  for (const message of left.length > 0 ? left : [stop.message]) {
    launcher.write('stderr', `Error: ${message}\n`)
  }
  return 1
}

/** The run that applies what was reviewed of a unit; undefined if there is nothing to do. */
async function forReviewed(
  run: StackRun,
  units: Units,
  reviewed: ReviewedUnit,
  now: UnitBasis,
  isRemoved: boolean,
) {
  const { settings, ledger, stack } = run
  const load = () => stack.load(readFileSync(planFileOf(units.exchange, reviewed.name)))
  const outdated = whyOutdated(reviewed, now, units.readEarlyFor(reviewed.name))
  // A deleted unit is destroyed with the outputs that it was planned with, which say where its objects are.
  if (outdated && !(isRemoved && outdated.rule === 'outdated-inputs')) {
    const mayStage = outdated.canPlanAgain && settings.maxStages > 1
    const later = mayStage && (await asLaterStage(run, load(), reviewed, now))
    if (!later) return haltAsOutdated(run, outdated)
    const held =
      'Planning it again. The new plan may only have the addresses and actions that were reviewed.'
    ledger.notice('info', `${outdated.cause} ${held}`)
    return later
  }
  // Terraform rejects even a plan with no changes as stale, once another run has written state.
  const isIdle = !reviewed.listing.hasChanges && !settings.restored && settings.unlock.length === 0
  const first = isIdle && load()
  if (first && (await first.archive()) && (await prepare(run))) {
    if (await hasMoved(run, first).catch(() => false)) {
      ledger.append({ type: 'plan-adopted', plan: NO_CHANGES })
      return undefined
    }
  }
  const variables = listSome(changedInputs(reviewed, now).filter((one) => one.startsWith('var.')))
  if (variables && reviewed.listing.hasChanges) {
    const text = `Terragrunt now gives another value for ${variables}. The reviewed plan is applied with the old value.`
    ledger.notice('warning', text)
  }
  return run
}

function settingsOf(
  units: Units,
  shared: CallSettings,
  command: string,
  extra: Flag[],
): CallSettings {
  const inputs = units.run.settings
  const { name } = shared.stack
  // A var file is looked for in the working directory first, and then in the unit.
  const fromBase = (flag: Flag): Flag => {
    const file = path.resolve(shared.base, flag.value ?? '')
    return flag.name === 'var-file' && existsSync(file) ? { ...flag, value: file } : flag
  }
  const varFiles = inputs.varFiles.map((file) => path.resolve(shared.base, file))
  const restored = units.restored.get(name)
  return {
    ...{ ...shared, ...pick(inputs, UNIT_INPUTS), varFiles },
    ...{ restored, restoreState: restored && inputs.restoreState },
    command: command === 'apply' || command === 'destroy' ? command : 'plan',
    planFile: inputs.planFile && planFileOf(units.exchange, name),
    // The inputs outrank `extra_arguments`, as flags that are typed after them do.
    planArgs: [
      ...extra,
      ...flagsNamed('var-file', varFiles),
      ...flagsNamed('var', inputs.vars),
      ...inputs.planArgs.map(fromBase),
    ],
  }
}

function flagsIn(words: string[]): Flag[] {
  try {
    const flags = readOnlyFlags(words)
    const [name, instead] =
      Object.entries(UNSUPPORTED).find(([one]) => flags.some((flag) => flag.name === one)) ?? []
    if (name) throw new Error(`-${name} is not supported, so ${instead}`)
    return flags
  } catch (error) {
    throw new UserError(`The unit's extra_arguments cannot be used: ${messageOf(error)}.`)
  }
}

/** The sensitive outputs and credentials that Terragrunt has put in the unit's environment or arguments. */
function handedTo({ relay, env, args }: CallRequest): string[] {
  const inputs = Object.entries(env).flatMap(([name, text = '']) =>
    name.startsWith('TF_VAR_') ? [text, ...scalarsOf(tryParseJson(text))] : [text],
  )
  const given = [...inputs, ...args]
  return [...relay.handed].filter((one) => given.some((text) => text.includes(one)))
}

function requireLastingState({ stack, settings: { directory, command }, ledger }: StackRun): void {
  const { type, config } = stack.sources.stateLocation()
  if (type !== 'local') return
  if (!WORKTREE.test(path.resolve(directory, textAt(config, 'path') ?? ''))) return
  const problem =
    "This unit's state is a local file in the temporary copy of the repository that a Git filter " +
    'makes, so it would be lost. Give the unit a remote backend, or filter by path.'
  if (command !== 'plan') throw new UserError(`${problem} Nothing was applied.`)
  ledger.notice('warning', problem)
}

/** Copies unsaved state out of a Git filter's temporary copy of the repository, before that is deleted. */
function keepUnsaved(record: RunRecord): RunRecord {
  const { unsavedState: file } = record
  if (file === null || !WORKTREE.test(file)) return record
  const copy = path.join(mkdtempSync(path.join(tmpdir(), 'tf-recover-state-')), path.basename(file))
  copyFileSync(file, copy)
  return replacePath(record, file, copy)
}

function replacePath(record: RunRecord, from: string, to = from): RunRecord {
  return mapStrings(record, (text) => text.split(from).join(to), new Set(['outputs'])) as RunRecord
}
