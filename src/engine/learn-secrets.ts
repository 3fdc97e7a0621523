import path from 'node:path'
import { kubeconfigSecrets } from '../platforms/kubernetes/kubeconfig-secrets.js'
import type { Result } from '../terraform/cli/cli.js'
import { declaredAddresses } from '../secrets/declared-addresses.js'
import { declaredKubeconfigs, declaredSecrets } from '../terraform/hcl/declared-secrets.js'
import { quotedSecrets } from '../secrets/quoted.js'
import { masksAny, type Plan } from '../terraform/plan/plan.js'
import { maskedValues, masksOverlap } from '../terraform/plan/masks.js'
import type { SavedPlan } from '../terraform/real-stack.js'
import type { Context } from './stack-run.js'

// An error may echo a secret that no plan knew. These are called before it is shown.

/** Learns the sensitive values in state, among them those that `plan` could only mark. */
export async function learnStateSecrets({ stack, secrets }: Context, plan?: Plan): Promise<void> {
  const state = await stack.state.read().catch(() => undefined)
  const file = stack.state.unsavedFile
  const unsaved = file === undefined ? undefined : stack.state.readUnsaved(file)
  const marked = (plan?.changes ?? []).filter(({ afterSensitive }) => masksAny(afterSensitive))
  const masks = new Map(marked.map(({ address, afterSensitive }) => [address, afterSensitive]))
  for (const { secrets: known, instances } of [state, unsaved].flatMap((one) => one ?? [])) {
    secrets.add(known)
    for (const { address, values } of instances) {
      secrets.addresses.add(address)
      secrets.add(maskedValues(values, masks.get(address)))
    }
  }
}

export async function learnKubeconfigSecrets({ settings, stack, secrets, env }: Context) {
  const { root, directory, kubeconfig } = settings
  const declared = declaredKubeconfigs(await stack.sources.configuration())
  const files = kubeconfig === undefined ? declared : [path.resolve(root, kubeconfig), ...declared]
  secrets.addCredentials(kubeconfigSecrets(files, { env, directory }))
}

/** Learns what was computed during an apply for resources that failed, and so is in no state. */
export async function learnLateSecrets(context: Context, plan: Plan, failed: string[]) {
  const { stack, cancel } = context
  const changes = plan.changes.filter(({ address }) => failed.includes(address))
  if (cancel.aborted || !changes.some(({ unknown }) => masksAny(unknown))) return
  await learnComputedSecrets(context)
  if (!changes.some(({ unknown, afterSensitive }) => masksOverlap(unknown, afterSensitive))) return
  const newer = await stack.plan({ targets: changes.map(({ address }) => address), quiet: true })
  await learnSavedSecrets(context, newer.plan)
}

/** Learns what the errors of a command may quote from the source and from variable files. */
export async function learnSourceSecrets(context: Context, { errors, withheld }: Result) {
  const { settings, stack, secrets } = context
  const configuration = await stack.sources.configuration()
  for (const address of declaredAddresses(configuration)) secrets.addresses.add(address)
  secrets.addCredentials(declaredSecrets(configuration))
  const codes = new Map(
    withheld.flatMap((event) =>
      event.type === 'diagnostic' ? [[event.diagnostic, event.snippet?.code] as const] : [],
    ),
  )
  const quotations = errors.map((diagnostic) => ({ diagnostic, code: codes.get(diagnostic) }))
  secrets.add(quotedSecrets(configuration, settings.directory, quotations))
}

/** Learns what the diagnostics of a plan may echo. */
export async function learnPlanSecrets(context: Context, result: Result & { plan: SavedPlan }) {
  if (result.errors.length > 0) {
    // Terraform has said what is wrong with a file that cannot be read.
    await learnSourceSecrets(context, result).catch(() => undefined)
    await Promise.all([learnSavedSecrets(context, result.plan), learnStateSecrets(context)])
    await learnKubeconfigSecrets(context)
    await learnComputedSecrets(context)
  } else if (result.withheld.length > 0) {
    // Only the log waits for it.
    const learnt = result.plan.details().then(({ secrets }) => context.secrets.add(secrets))
    context.log.after(learnt.then(() => []))
  }
}

/** A plan that fails is saved as far as it got, if it began. Only it has what data sources read. */
async function learnSavedSecrets({ secrets }: Context, saved: SavedPlan): Promise<void> {
  const plan = await saved.details().catch(() => undefined)
  secrets.add(plan?.secrets ?? [])
}

async function learnComputedSecrets({ stack, secrets, cancel }: Context): Promise<void> {
  const state = await stack.state.read().catch(() => undefined)
  secrets.add(await stack.sources.sensitiveValues(state?.instances ?? [], cancel))
}
