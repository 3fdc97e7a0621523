// A unit is planned with what its dependencies give then. Applying them may change that.
import { enterFailure } from '../engine/evidence/classify.js'
import { haltFor } from '../engine/halt.js'
import type { StackRun } from '../engine/stack-run.js'
import { listSome } from '../support/text.js'
import { digestOf, type Basis, type ReviewedUnit } from './orders.js'

/** Terragrunt gives every input to every unit, whether or not its module has the variable. */
export async function inputsOf({ stack, runtime }: StackRun): Promise<Basis['inputs']> {
  const configuration = await stack.sources.configuration()
  const declared = configuration.module([]).blocks('variable', [])
  return Object.fromEntries(
    declared
      .flatMap(({ labels }) => labels)
      .filter((name) => !configuration.isEphemeral(name))
      .map((name) => [name, digestOf(runtime.env[`TF_VAR_${name}`] ?? '')]),
  )
}

/** Halts if a reviewed plan has values that its dependencies do not give. */
export async function requireSameBasis(run: StackRun, reviewed: ReviewedUnit): Promise<void> {
  const { inputs, mockedBy, awaits } = reviewed
  if (mockedBy.length > 0) {
    const reason = `It was planned with the mock outputs of ${listSome(mockedBy)}.`
    throw stale(run, 'mock-outputs', reason)
  }
  const now = await inputsOf(run)
  const changed = Object.keys(inputs).filter((name) => name in now && now[name] !== inputs[name])
  if (changed.length === 0) return
  const names = listSome(changed.map((name) => `var.${name}`))
  if (awaits.length > 0) {
    const reason = `The outputs of ${listSome(awaits)} have changed since it was planned, and so has ${names}.`
    throw stale(run, 'outdated-inputs', reason)
  }
  run.ledger.notice(
    'warning',
    `A reviewed plan is applied as it was made, though Terragrunt now gives another value for ${names}.`,
  )
}

function stale(run: StackRun, rule: string, reason: string) {
  const seen = { address: null, resourceType: null, location: null, phase: 'apply' } as const
  const failure = enterFailure(run.ledger, {
    ...seen,
    class: 'stale-plan',
    rule,
    reason,
    message: reason,
  })
  const text = 'Plan again, now that its dependencies are applied. Review that plan, and apply it.'
  const refusal = 'Nothing was applied to it.'
  return haltFor(run, [
    { ...failure, class: 'stale-plan', cause: reason, refusal, nextStep: { text } },
  ])
}
