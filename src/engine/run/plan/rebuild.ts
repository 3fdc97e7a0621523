// Rebuilds on demand: the `replace`, `replace-from` and `taint` inputs.
import { difference } from 'es-toolkit/array'
import { distance } from 'fastest-levenshtein'
import { input } from '../../../messages/inputs.js'
import { REPLACE_ANNOTATION, type ReplaceRequest } from '../../../platforms/platform.js'
import { INPUTS } from '../../../settings/inputs.js'
import { messageOf, UserError } from '../../../support/errors.js'
import { listSome } from '../../../support/text.js'
import { contains } from '../../../terraform/address.js'
import type { Rebuilds } from '../../act/rebuilds.js'
import type { PlannedRun, StackRun } from '../../stack-run.js'

const SUGGESTIONS = 3

export async function readRebuilds(run: StackRun): Promise<Rebuilds> {
  const sources = new Map(run.stack.args.replace.map((address) => [address, input('replace')]))
  const annotation = await readAnnotation(run)
  if (!annotation) return { sources, annotation }
  const source = `The ${REPLACE_ANNOTATION} annotation of ${annotation.label}`
  const listed = INPUTS.replace.schema.safeParse(annotation.text)
  if (!listed.success) throw new UserError(`${source}: ${listed.error.issues[0]?.message ?? ''}.`)
  for (const address of listed.data) sources.set(address, source)
  if (listed.data.length === 0) return { sources, annotation }
  run.ledger.notice('info', `${source} asks to rebuild ${listSome(listed.data)}.`)
  if (run.settings.planFile !== undefined) {
    run.ledger.notice(
      'warning',
      `Applying a ${input('plan-file')} does not clear the annotation. Clear it afterwards, or the next plan will rebuild them again.`,
    )
  }
  return { sources, annotation }
}

async function readAnnotation(run: StackRun): Promise<ReplaceRequest | undefined> {
  const { settings, stack, platforms } = run
  const { cancel } = run.runtime
  if (!settings.replaceFrom) return undefined
  const argumentsOf = async (provider: string) =>
    stack.sources.rootProviderArguments(provider, (await stack.state.read()).instances, cancel)
  try {
    const providers = { argumentsOf, versions: await stack.providerVersions() }
    return await platforms.readReplaceRequest(settings.replaceFrom, providers, cancel)
  } catch (error) {
    cancel.throwIfAborted()
    throw new UserError(`${input('replace-from')} cannot be read: ${messageOf(error)}.`)
  }
}

/** Fails on an address that matches nothing. Terraform would ignore it, and rebuild nothing. */
export async function checkAddresses(
  run: PlannedRun,
  sources: Rebuilds['sources'],
  taint: readonly string[],
): Promise<void> {
  const { plan } = await run.contract()
  const managed = plan.changes.filter(({ mode, deposed }) => mode === 'managed' && !deposed)
  const staying = managed.filter(({ action }) => action !== 'delete' && action !== 'forget')
  const planned = addressesOf(staying)
  const scope = run.first.scope.length > 0 ? ` The plan is limited to ${input('targets')}.` : ''
  const problems = [...sources]
    .filter(([address]) => !planned.includes(address))
    .map(([address, source]) => noMatch(source, address, planned) + scope)
  if (taint.length > 0) {
    // With targets, the plan leaves out much that is in state.
    const { instances } = await run.stack.state.read()
    const inState = instances.filter(({ mode }) => mode === 'managed')
    const known = [...planned, ...difference(addressesOf(inState), addressesOf(managed))]
    problems.push(
      ...difference(taint, known).map((address) => noMatch(input('taint'), address, known)),
    )
  }
  if (problems.length > 0) throw new UserError([...problems, 'Nothing was applied.'].join('\n'))
}

const addressesOf = (some: { address: string }[]) => some.map(({ address }) => address)

function noMatch(source: string, address: string, candidates: string[]): string {
  const instances = candidates.filter((candidate) => contains(address, candidate))
  const nearest = candidates
    .map((candidate) => ({ candidate, edits: distance(address, candidate) }))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, SUGGESTIONS)
    .map(({ candidate }) => candidate)
  const problem = `${source} names ${address}, which matches no resource instance in the plan.`
  if (instances.length > 0) return `${problem} Name each instance: ${listSome(instances)}.`
  return nearest.length > 0 ? `${problem} The nearest are: ${nearest.join(', ')}.` : problem
}
