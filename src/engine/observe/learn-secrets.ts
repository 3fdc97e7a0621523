import { declaredAddresses } from '../../secrets/declared-addresses.js'
import { secretsOfState } from '../../secrets/found.js'
import { quotedSecrets } from '../../secrets/quoted.js'
import type { Result } from '../../terraform/cli/cli.js'
import { isAtLeast } from '../../terraform/cli/tool.js'
import { failedIn } from '../../terraform/events/operations.js'
import { declaredKubeconfigs, declaredSecrets } from '../../terraform/hcl/declared-secrets.js'
import { maskedValues, masksAny, masksOverlap } from '../../terraform/masks.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { ApplyResult, PlanResult, SavedPlan, Stack } from '../../terraform/stack.js'
import type { StateInstance } from '../../terraform/state/state.js'
import type { StackRun } from '../stack-run.js'
import { readPlan } from './plans.js'

// An error may echo a secret that no plan knew. These functions learn such secrets for redaction
// before the error is shown.

/** Shows the errors of an apply, once the secrets that they may echo are known. */
export async function showErrors(run: StackRun, plan: Plan | undefined, result: ApplyResult) {
  await learnStateSecrets(run, plan)
  await learnFileCredentials(run)
  // A value that turns out invalid during the apply fails before its resource's operation starts.
  const named = result.errors.flatMap(({ address }) => address ?? [])
  const failed = [...failedIn(result.operations), ...named]
  if (plan) await learnLateSecrets(run, plan, failed).catch(() => undefined)
  for (const event of result.withheld) run.runtime.log.output(event)
}

/** Learns the sensitive values in state, including those that were unknown in `plan`. */
export async function learnStateSecrets({ stack, runtime: { secrets } }: StackRun, plan?: Plan) {
  const state = await stack.state.read().catch(() => undefined)
  const file = stack.state.unsavedFile
  const unsaved = file === undefined ? undefined : stack.state.readUnsaved(file)
  const marked = (plan?.changes ?? []).filter(({ afterSensitive }) => masksAny(afterSensitive))
  const masks = new Map(marked.map(({ address, afterSensitive }) => [address, afterSensitive]))
  for (const known of [state, unsaved].flatMap((one) => one ?? [])) {
    secrets.add(secretsOfState(known))
    for (const { address, values } of known.instances) {
      secrets.addresses.add(address)
      secrets.add(maskedValues(values, masks.get(address)))
    }
  }
}

/**
 * Learns the sensitive values in the state that a plan starts from, which takes no process. Resolves to
 * whether those are all that reading the plan would find there. A state from an older engine gets the
 * marks of providers' schemas only in a refresh, and a plan file does not say which engine wrote it.
 */
export async function learnPriorSecrets(
  { stack, runtime }: StackRun,
  saved: SavedPlan,
  isRefreshed: boolean,
) {
  if (!(await saved.archive())) return false
  const state = await saved.priorState()
  runtime.secrets.add(secretsOfState(state))
  for (const { address } of state.instances) runtime.secrets.addresses.add(address)
  return state.instances.every((instance) => hasAllMarks(instance, stack.tool, isRefreshed))
}

/** Whether state marks what the provider's schema calls sensitive. The built-in one calls nothing so. */
function hasAllMarks(
  { mode, provider }: StateInstance,
  tool: Stack['tool'],
  isRefreshed: boolean,
): boolean {
  if (provider?.includes('"terraform.io/builtin/terraform"')) return true
  if (!isRefreshed) return false
  if (tool.name === 'terraform') return isAtLeast(tool, '1.9.0')
  return mode === 'managed' && isAtLeast(tool, '1.11.0')
}

export async function learnDeclaredSecrets({ stack, runtime }: StackRun): Promise<void> {
  runtime.secrets.addCredentials(declaredSecrets(await stack.sources.configuration()))
}

export async function learnFileCredentials({ stack, platforms, runtime }: StackRun): Promise<void> {
  const declared = declaredKubeconfigs(await stack.sources.configuration())
  runtime.secrets.addCredentials(platforms.credentialsIn(declared))
}

/** Learns the secrets computed during an apply for failed resources, which state lacks. */
async function learnLateSecrets(run: StackRun, plan: Plan, failed: string[]) {
  const { stack } = run
  const { cancel } = run.runtime
  const changes = plan.changes.filter(({ address }) => failed.includes(address))
  if (cancel.aborted || !changes.some(({ unknown }) => masksAny(unknown))) return
  await learnComputedSecrets(run)
  if (!changes.some(({ unknown, afterSensitive }) => masksOverlap(unknown, afterSensitive))) return
  const newer = await stack.plan({ targets: changes.map(({ address }) => address), quiet: true })
  await learnSavedSecrets(run, newer.plan)
}

/** Learns what the errors of a command may quote from the source and from variable files. */
export async function learnSourceSecrets(run: StackRun, { errors, withheld }: Result) {
  const { settings, stack } = run
  const { secrets } = run.runtime
  const configuration = await stack.sources.configuration()
  for (const address of declaredAddresses(configuration)) secrets.addresses.add(address)
  secrets.addCredentials(declaredSecrets(configuration))
  const events = withheld.filter((event) => event.type === 'diagnostic')
  const codes = new Map(events.map(({ diagnostic, snippet }) => [diagnostic, snippet?.code]))
  const quotations = errors.map((diagnostic) => ({ diagnostic, code: codes.get(diagnostic) }))
  secrets.add(quotedSecrets(configuration, settings.directory, quotations))
}

/** Learns what the diagnostics of a plan may echo. */
export async function learnPlanSecrets(run: StackRun, result: Omit<PlanResult, 'refreshed'>) {
  const { secrets, log } = run.runtime
  const details = result.withheld.flatMap((one) =>
    result.isPrinted && one.type === 'diagnostic' ? one.diagnostic.detail : [],
  )
  if (result.errors.length > 0) {
    // Ignore an unreadable file: Terraform's own error already reports it.
    await learnSourceSecrets(run, result).catch(() => undefined)
    await Promise.all([learnSavedSecrets(run, result.plan), learnStateSecrets(run)])
    await learnFileCredentials(run)
    await learnComputedSecrets(run)
    secrets.addRespaced(details)
  } else if (result.withheld.length > 0) {
    // Only the log has to wait for the plan's secrets. The run continues.
    log.after(readPlan(run, result.plan).then(() => []))
    log.inTurn(() => secrets.addRespaced(details))
  }
}

/** Even a failed plan is usually saved, and only it has the values that data sources read. */
async function learnSavedSecrets(run: StackRun, saved: SavedPlan): Promise<void> {
  await readPlan(run, saved).catch(() => undefined)
}

async function learnComputedSecrets({ stack, runtime: { secrets, cancel } }: StackRun) {
  const state = await stack.state.read().catch(() => undefined)
  secrets.add(await stack.sources.sensitiveValues(state?.instances ?? [], cancel))
}
