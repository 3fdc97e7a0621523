import { isDeepStrictEqual } from 'node:util'
import { input, term } from '../../../messages/inputs.js'
import { messageOf, UserError } from '../../../support/errors.js'
import { listSome } from '../../../support/text.js'
import { formatAddress, tryParseAddress } from '../../../terraform/address.js'
import { assignmentOf } from '../../../terraform/arguments/arguments.js'
import { flagsNamed, valuesOf } from '../../../terraform/arguments/flags.js'
import { blockDifferences } from '../../../terraform/hcl/differences.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'
import type { Plan } from '../../../terraform/plan/plan.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import { differingSettings } from '../../../terraform/state/location.js'
import { learnDeclaredSecrets } from '../../observe/learn-secrets.js'
import type { StackRun } from '../../stack-run.js'
import { stagesOf } from './plan-file.js'
import { variablesIn } from './reviewed-variables.js'

/** Opens the plan in `plan-file`, and rejects it if it does not match the inputs. */
export async function openReviewed(run: StackRun, saved: SavedPlan): Promise<SavedPlan> {
  const { stack, settings } = run
  const file = settings.planFile ?? ''
  const archive = await saved.archive()
  if (archive) joinState(run, archive)
  const details = () =>
    saved.details().catch((error: unknown) => {
      throw new UserError(`The plan file ${file} cannot be used: ${messageOf(error)}`)
    })
  // Prefer the plan file's own outline, since `show` has to load every provider's schema.
  const outline = archive && (await isOfThisSetup(run, archive)) ? archive.outline : undefined
  const changes = outline?.listing ?? (await details()).changes
  const variables =
    (archive && outline && (await variablesIn(run, archive))) ?? (await details()).variables
  const destroys = archive ? archive.mode === 'destroy' : (await details()).destroysEverything
  if (stack.args.mode === 'destroy' && !(archive ? destroys : mayDestroy(await details()))) {
    const instead =
      settings.command === 'destroy' ? `use ${input('command', 'apply')}` : 'leave that out here'
    throw new UserError(
      `${file} is not a destroy plan. Make one with ${input('plan-args', '-destroy')}, or ${instead}.`,
    )
  }
  refuseOtherScope(run, changes, archive)
  await warnOfIgnored(run, variables, archive)
  await stack.planLike({ variables }, archive?.mode ?? (destroys ? 'destroy' : stack.args.mode))
  // A provider's credential may be a variable that only the plan has.
  await learnDeclaredSecrets(run)
  if (!archive) return saved
  // Later plans must use the reviewed plan's targets and excludes.
  const others = stack.args.scope.filter(({ name }) => !/^(target|exclude)/.test(name))
  const own = [...flagsNamed('target', archive.targets), ...flagsNamed('exclude', archive.excludes)]
  const { listing, drifted } = outline ?? {}
  return { ...saved, scope: [...own, ...others], listing, drifted, diff: archive.diff }
}

/** Whether the plan is unstaged, and has this run's Terraform version, providers and source. */
async function isOfThisSetup({ stack }: StackRun, archive: PlanArchive): Promise<boolean> {
  return (
    archive.note === undefined &&
    archive.version === stack.tool.version &&
    isDeepStrictEqual(
      Object.fromEntries(archive.providerVersions),
      await stack.providerVersions(),
    ) &&
    blockDifferences(archive.modules, await stack.sources.filesAtStart()).length === 0
  )
}

/** Selects the plan's state after taking over a run. A later step may have changed backends. */
export async function rejoinState(run: StackRun, saved: SavedPlan, isReviewed: boolean) {
  const { stack } = run
  const archive = await saved.archive()
  if (archive) {
    const [then, now] = [archive.location, stack.sources.stateLocation()]
    if (then.type !== now.type || differingSettings(then, now).length > 0) {
      throw new Error('a later step has given the working directory another backend')
    }
    stack.useWorkspace(then.workspace)
  }
  if (!isReviewed) return
  await stack.takeConstants(saved)
  await stack.planLike(await saved.details(), archive?.mode ?? stack.args.mode)
  await learnDeclaredSecrets(run)
}

/**
 * Terraform applies a plan to the backend and workspace that the plan names, but every other
 * command uses the directory's. So this makes sure that the two are the same.
 */
function joinState(run: StackRun, { location }: PlanArchive): void {
  const { stack, settings, ledger, runtime } = run
  const here = stack.sources.stateLocation()
  const file = settings.planFile ?? ''
  const refuse = (problem: string, advice: string) =>
    new UserError(`${file} was planned ${problem}. Nothing was applied. ${advice}`)
  const sameBackend = `Give this ${term('step')} the ${input('backend-config')} of the ${term('step')} that made the plan.`
  if (here.type !== location.type) {
    throw refuse(`with the ${location.type} backend, and this run has ${here.type}`, sameBackend)
  }
  const names = listSome(differingSettings(location, here))
  if (names) {
    throw refuse(`for another state: the ${here.type} backend differs in ${names}`, sameBackend)
  }
  const { workspace } = location
  if (here.workspace === workspace) return
  // Do not override a workspace that the user chose, including by running `init` themselves.
  if (settings.workspace !== undefined || runtime.env.TF_WORKSPACE || !settings.init) {
    throw refuse(
      `in the workspace ${workspace}, and this run is in ${here.workspace}`,
      `Set ${input('workspace')} to ${workspace}, or use another plan.`,
    )
  }
  stack.useWorkspace(workspace)
  ledger.notice('info', `Using the workspace ${workspace}, in which the plan was made.`)
}

/** Guesses whether an encrypted plan is a destroy plan. A refresh-only plan must not pass. */
function mayDestroy({ changes, resources }: Plan): boolean {
  const managed = changes.filter(({ mode }) => mode === 'managed')
  const isIdle = managed.length === 0 && resources.length > 0
  return !isIdle && managed.every(({ action }) => action === 'delete')
}

/** Rejects targets and flags that differ from the plan's, as they would be silently ignored. */
function refuseOtherScope(
  { stack, settings }: StackRun,
  changes: readonly { address: string; action: string }[],
  archive?: PlanArchive,
) {
  const { scope, replace, mode } = stack.args
  const targets = valuesOf(scope, 'target')
  // A first stage's targets are tf-recover's own, so compare with the user's from its note.
  const staged = stagesOf(archive, settings.planFile)
  const planned = staged ? valuesOf(staged.scope, 'target') : archive?.targets
  const problems: string[] = []
  if (planned && targets.length > 0 && spell(targets) !== spell(planned)) {
    const [now, then] = [listSome(targets), listSome(planned) || 'none']
    problems.push(
      `This ${term('step')} has the targets ${now}, and the plan was made with ${then}.`,
    )
  }
  const built = changes.filter(({ action }) => action === 'replace' || action === 'create')
  const kept = replace.filter((address) => !built.some((change) => change.address === address))
  if (kept.length > 0) problems.push(`The plan does not replace ${listSome(kept)}.`)
  if (archive && archive.mode !== 'refresh-only' && mode === 'refresh-only') {
    problems.push('The plan was made without -refresh-only.')
  }
  if (problems.length === 0) return
  throw new UserError(
    `${input('targets')} and ${input('plan-args')} cannot change the reviewed plan ${settings.planFile ?? ''}. ` +
      `${problems.join(' ')} Nothing was applied. Give them to the ${term('step')} that makes the plan.`,
  )
}

/** A canonical text for a set of addresses, for comparing two sets. */
function spell(addresses: string[]): string {
  const spelt = addresses.map((address) => {
    const parsed = tryParseAddress(address)
    return parsed ? formatAddress(parsed) : address
  })
  return [...new Set(spelt)].sort().join('\n')
}

async function warnOfIgnored(
  { stack, ledger }: StackRun,
  variables: Plan['variables'],
  archive?: PlanArchive,
) {
  const { args } = stack
  const configuration = await stack.sources.configuration()
  const given = new Map(
    args.variables.flatMap((arg) => {
      const [name, value] = assignmentOf(arg)
      return name === undefined ? [] : [[name, value] as const]
    }),
  )
  const overruled = [...given].filter(([name, value]) => {
    const planned = variables[name]
    return typeof planned === 'string' && planned !== value && !configuration.isEphemeral(name)
  })
  const unknowable = [
    ...(valuesOf(args.scope, 'target').length > 0 ? [input('targets')] : []),
    ...(args.mode === 'refresh-only' ? ['-refresh-only'] : []),
  ]
  const ignored = new Set([
    ...overruled.map(([name]) => `the value for var.${name}`),
    // Scope flags other than `-target` are never compared with the plan file.
    ...args.scope.flatMap(({ name }) => (name === 'target' ? [] : `-${name}`)),
    ...(archive ? [] : unknowable),
  ])
  if (ignored.size === 0) return
  ledger.notice(
    'warning',
    `A reviewed plan is applied as it was made, so the run ignores: ${listSome([...ignored])}.`,
  )
}
