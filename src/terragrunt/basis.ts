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
  { stack, runtime, settings: { directory } }: StackRun,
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
  const texts = [
    ...variables.map((name) => [`var.${name}`, runtime.env[`TF_VAR_${name}`] ?? ''] as const),
    ...[
      ...readdirSync(directory).filter((name) => SOURCE.test(name)),
      ...generated.filter((name) => existsSync(path.resolve(directory, name))),
    ].map((name) => [name, read(name)] as const),
    [
      'extra_arguments',
      [...valuesOf(extra, 'var'), ...valuesOf(extra, 'var-file').map(read)].join('\0'),
    ] as const,
  ]
  return Object.fromEntries(texts.map(([name, text]) => [name, digestOf(text)]))
}

/** Halts if a reviewed plan has values that its dependencies do not give. */
export async function requireSameBasis(
  run: StackRun,
  { inputs, mockedBy, awaits }: ReviewedUnit,
  extra: readonly Flag[],
  exchange: string,
): Promise<void> {
  if (mockedBy.length > 0) {
    throw await stale(
      run,
      'mock-outputs',
      `It was planned with the mock outputs of ${listSome(mockedBy)}.`,
    )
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
  const failure = await enterFinding(run, {
    class: 'stale-plan',
    phase: 'apply',
    rule,
    reason: cause,
  })
  const nextStep = advice(
    run.settings.command === 'destroy' ? 'destroy-without-plan' : 'plan-after-dependencies',
  )
  return haltFor(run, [{ ...failure, refusal: refuse(reason('unit-inputs-outdated'), nextStep) }])
}
