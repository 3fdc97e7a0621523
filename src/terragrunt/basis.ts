// A unit is planned with what its dependencies give then. Applying them may change that.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { enterFinding } from '../engine/failures/enter.js'
import { haltFor } from '../engine/failures/halt.js'
import type { StackRun } from '../engine/stack-run.js'
import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import { refuse } from '../policy/model.js'
import { digestOf } from '../suite/exchange/mailbox.js'
import { listSome } from '../support/text.js'
import { valuesOf, type Flag } from '../terraform/arguments/flags.js'
import { earlyReads, type Basis } from './orders.js'
import type { ReviewedUnit } from './plans.js'

const SOURCE = /\.(tf|tofu|tfvars)(\.json)?$/

/**
 * A digest of each way by which a dependency's output can reach a unit. Terragrunt gives every input
 * to every unit, so only those count that its module has a variable for.
 */
export async function inputsOf(
  { stack, runtime: { env }, settings: { directory } }: StackRun,
  extra: readonly Flag[],
  generated: readonly string[],
): Promise<Basis['inputs']> {
  const configuration = await stack.sources.configuration()
  const variables = configuration
    .module([])
    .blocks('variable', [])
    .flatMap(({ labels }) => labels)
    .filter((name) => !configuration.isEphemeral(name))
  const read = (name: string) => {
    const file = path.resolve(directory, name)
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : ''
  }
  const files = [
    ...readdirSync(directory).filter((name) => SOURCE.test(name)),
    ...generated.filter((name) => existsSync(path.resolve(directory, name))),
  ]
  const given = [...valuesOf(extra, 'var'), ...valuesOf(extra, 'var-file').map(read)]
  const digests = new Map<string, string>()
  for (const name of variables) digests.set(`var.${name}`, digestOf(env[`TF_VAR_${name}`] ?? ''))
  for (const name of files) digests.set(name, digestOf(read(name)))
  return { ...Object.fromEntries(digests), extra_arguments: digestOf(given.join('\0')) }
}

/** Halts if a reviewed plan has values that its dependencies do not give. */
export async function requireSameBasis(
  run: StackRun,
  { inputs, mockedBy, awaits }: ReviewedUnit,
  extra: readonly Flag[],
  exchange: string,
): Promise<void> {
  if (mockedBy.length > 0) {
    const cause = `It was planned with the mock outputs of ${listSome(mockedBy)}.`
    throw await stale(run, 'mock-outputs', cause)
  }
  const early = listSome(awaits.filter((unit) => earlyReads(exchange, unit).isUsed))
  if (early) {
    const cause = `This apply changes the outputs of ${early}, and Terragrunt has read them before that.`
    throw await stale(run, 'outdated-inputs', cause)
  }
  const now = await inputsOf(run, extra, Object.keys(inputs))
  const changed = Object.keys(inputs).filter((name) => name in now && now[name] !== inputs[name])
  if (changed.length > 0 && awaits.length > 0) {
    const cause = `What ${listSome(awaits)} gives has changed since it was planned, and so has ${listSome(changed)}.`
    throw await stale(run, 'outdated-inputs', cause)
  }
  const variables = listSome(changed.filter((name) => name.startsWith('var.')))
  if (!variables) return
  run.ledger.notice(
    'warning',
    `A reviewed plan is applied as it was made, though Terragrunt now gives another value for ${variables}.`,
  )
}

async function stale(run: StackRun, rule: string, cause: string) {
  const finding = { class: 'stale-plan', phase: 'apply', rule, reason: cause } as const
  const failure = await enterFinding(run, finding)
  const isDestroy = run.settings.command === 'destroy'
  const nextStep = advice(isDestroy ? 'destroy-without-plan' : 'plan-after-dependencies')
  return haltFor(run, [{ ...failure, refusal: refuse(reason('unit-inputs-outdated'), nextStep) }])
}
