// Finds the contract's data source reads, conditions and outputs that no apply has done. No I/O.
import { isDeepStrictEqual } from 'node:util'
import { blockOf } from '../../terraform/address.js'
import type { Configuration } from '../../terraform/hcl/configuration.js'
import { argumentsOf, walk } from '../../terraform/hcl/references.js'
import type { OutputChange, Plan } from '../../terraform/plan/plan.js'
import type { Progress } from './progress.js'

type Owed = ReturnType<typeof owedAfter>

/** `targeted` is the last plan applied, or undefined if there was nothing left to apply. */
export function owedAfter(progress: Progress, targeted: Plan | undefined) {
  const { changes, outputs } = progress.contract.plan
  const evaluated = new Set(targeted?.outputs.map(({ name }) => name))
  // Terraform checks an instance's conditions when it carries out its change.
  const isChecked = new Map([...evaluated].map((name) => [`output.${name}`, true]))
  for (const { address, action } of changes) {
    const isDone = progress.has(address, action === 'replace' ? 'create' : action, 'complete')
    const block = blockOf(address)
    isChecked.set(block, isDone && isChecked.get(block) !== false)
  }
  // A data source in a `check` block can only cause a warning, so it is not owed.
  const reads = changes.filter(
    ({ action, reason }) => action === 'read' && !reason?.includes('check'),
  )
  return {
    reads: reads.filter((read) => !progress.isFinished(read)).map(({ address }) => address),
    /** Includes the reads that an apply has already made. */
    allReads: reads.map(({ address }) => address),
    outputs: outputs.filter(({ name, isChanged }) => isChanged && !evaluated.has(name)),
    // A root variable depends on nothing, so the first apply has validated it.
    hasCondition: (address: string) => !isChecked.get(address) && !address.startsWith('var.'),
  }
}

/** Whether the plan read a data source. Every plan defers one that depends on `timestamp()`. */
export function isReadIn({ dataSources, changes }: Plan, address: string): boolean {
  const isPutOff = changes.some((one) => one.address === address && one.action === 'read')
  return !isPutOff && dataSources.some((one) => one.address === address)
}

/** The owed outputs that are out of date in state, judging by an unapplied refresh-only plan. */
export function staleOutputs(owed: Owed, refresh: Plan, configuration: Configuration): string[] {
  const isStale = ({ name, before }: OutputChange) => {
    const now = refresh.outputs.find((one) => one.name === name)
    if (!now) return false
    // Only an apply can set this output, so if its value has changed since the start, one did.
    if (!isDeepStrictEqual(now.before, before) && (!now.isKnown || now.isNull)) return false
    if (now.isKnown) return now.isChanged
    return before === null || restsOnResources(configuration, name)
  }
  return owed.outputs.filter(isStale).map(({ name }) => `output.${name}`)
}

/** Whether an output depends on a resource. If not, no failure can have kept it from being set. */
function restsOnResources(configuration: Configuration, output: string): boolean {
  const block = configuration.module([]).block('output', output)
  if (!block) return true
  // The references in the output's preconditions count as dependencies too.
  const { targets } = walk(configuration, argumentsOf([], block), ({ value }) => value)
  return targets.some(({ kind, value }) =>
    kind === 'local' ? value.length === 0 : !['var', 'path', 'terraform'].includes(kind),
  )
}
