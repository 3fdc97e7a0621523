// The reads, conditions and outputs of a contract that no apply has done. It is pure.
import { isDeepStrictEqual } from 'node:util'
import { blockOf } from '../../terraform/address.js'
import type { Configuration } from '../../terraform/hcl/configuration.js'
import { argumentsOf, walk } from '../../terraform/hcl/references.js'
import type { OutputChange, Plan } from '../../terraform/plan/plan.js'
import type { Progress } from './progress.js'

type Owed = ReturnType<typeof owedAfter>

/** `targeted` is the plan that was applied last, if there was anything left for one. */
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
  // What a `check` block reads can only warn.
  const reads = changes.filter(
    ({ action, reason }) => action === 'read' && !reason?.includes('check'),
  )
  return {
    reads: reads.filter((read) => !progress.isFinished(read)).map(({ address }) => address),
    /** With those that an apply has made. */
    allReads: reads.map(({ address }) => address),
    outputs: outputs.filter(({ name, isChanged }) => isChanged && !evaluated.has(name)),
    // A root variable depends on nothing, so the first apply has validated it.
    hasCondition: (address: string) => !isChecked.get(address) && !address.startsWith('var.'),
  }
}

/** What rests on a value such as `timestamp()` is put off by every plan. */
export function isReadIn({ dataSources, changes }: Plan, address: string): boolean {
  const isPutOff = changes.some((one) => one.address === address && one.action === 'read')
  return !isPutOff && dataSources.some((one) => one.address === address)
}

/** The addresses of the owed outputs that state lacks, by a refresh-only plan that was not applied. */
export function staleOutputs(owed: Owed, refresh: Plan, configuration: Configuration): string[] {
  const isStale = ({ name, before }: OutputChange) => {
    const now = refresh.outputs.find((one) => one.name === name)
    if (!now) return false
    // Only an apply gives it a value, so one has if it differs from the start.
    if (!isDeepStrictEqual(now.before, before) && (!now.isKnown || now.isNull)) return false
    if (now.isKnown) return now.isChanged
    return before === null || restsOnResources(configuration, name)
  }
  return owed.outputs.filter(isStale).map(({ name }) => `output.${name}`)
}

/** If it does not, no failure can have kept the first apply from working it out. */
function restsOnResources(configuration: Configuration, output: string): boolean {
  const block = configuration.module([]).block('output', output)
  if (!block) return true
  // What its preconditions refer to holds it up too.
  const { targets } = walk(configuration, argumentsOf([], block), ({ value }) => value)
  return targets.some(({ kind, value }) =>
    kind === 'local' ? value.length === 0 : !['var', 'path', 'terraform'].includes(kind),
  )
}
