// Finds recent changes by this run that may explain an error, from the ledger, state and source.
import { uniq } from 'es-toolkit/array'
import { memoize } from 'es-toolkit/function'
import { grantKindOf, isSameVendor, NO_OBJECT } from '../../diagnose/rules/grants.js'
import { granteesOf } from '../../diagnose/rules/principals.js'
import { changeOf, type Circumstances, type Diagnostic, type Fresh } from '../../diagnose/types.js'
import { namePathsOf, traitsOf } from '../../platforms/traits.js'
import { FRESH_MS } from '../../policy/patience.js'
import { textAt } from '../../support/json.js'
import { cached, once } from '../../support/lazy.js'
import { blockOf, typeOf } from '../../terraform/address.js'
import type { Dependencies } from '../../terraform/hcl/dependencies.js'
import type { Plan } from '../../terraform/plan/plan.js'
import type { StackRun } from '../stack-run.js'

type Made = Omit<Fresh, 'isNeeded'> & { block: string; at: number }

const ROOT_PROVIDER = /^provider\["(?:[^"]*\/)?([^"/]+)"\](\.[\w-]+)?$/
const READ_BLOCK = /(^|\.)(data|ephemeral)\.[^.]+\.[^.]+$/

/** The circumstances of one command's errors. For an apply, `plan` is the plan it applied. */
export class Surroundings {
  private readonly needs = new Map<string, (made: Made) => boolean>()

  constructor(
    private readonly run: StackRun,
    private readonly phase: NonNullable<Circumstances['phase']>,
    private readonly plan?: Plan,
  ) {}

  async of({ address = '', range }: Diagnostic): Promise<Circumstances> {
    const { run, phase } = this
    const isEarly = phase !== 'apply' && run.ledger.all('operation-ended').length === 0
    if (isEarly || run.runtime.cancel.aborted) return { phase }
    const [graph, made] = await Promise.all([run.stack.sources.dependencies(), this.made()])
    const isResource = typeOf(address) !== ''
    const behind = isResource
      ? graph.behindProviderOf(address)
      : this.behindProvider(graph, address, range)
    const isNeeded = isResource
      ? this.neededBy(graph, address, made)
      : (one: Made) => behind.has(one.block)
    // Measure from the resource's first try, since a provider may retry for minutes before
    // it fails.
    const began = run.ledger.all('operation-begun').find((one) => one.address === address)?.at
    const since = (began ?? run.runtime.clock.now()) - FRESH_MS
    // An error always mentions its own resource's names, so those point to no other resource.
    const own = namesOf(address, this.plan?.changes.find((one) => one.address === address)?.after)
    const isUser = memoize((type: string) => mayHaveUsed(type, address))
    const fresh = made
      .filter((one) => one.at >= since && one.address !== address)
      .map((one): Fresh => ({
        ...one,
        names: one.names.filter((name) => !own.includes(name)),
        isNeeded: one.change === 'delete' ? isUser(one.type) : isNeeded(one),
      }))
    const isLate = (block: string) =>
      READ_BLOCK.test(block) || made.some((one) => one.block === block && one.change !== 'delete')
    return { phase, fresh, providerSource: [...behind].find(isLate) }
  }

  /** What a provider depends on, for an error that has only its address or source range. */
  private behindProvider(graph: Dependencies, address: string, range: Diagnostic['range']) {
    const [, name, alias = ''] = ROOT_PROVIDER.exec(address) ?? []
    if (name) return graph.behindProvider(name + alias)
    const { block } = (range && this.run.stack.sources.blocksAt(graph, range)[0]) ?? {}
    const given = block?.attributes.get('alias')?.replaceAll('"', '') ?? []
    if (block?.type !== 'provider') return new Set<string>()
    return graph.behindProvider([block.labels, given].flat().join('.'))
  }

  /**
   * Returns a test of whether the resource depends on a change. A grant to an identity that the
   * resource uses counts too, though no reference orders the two.
   */
  private neededBy(graph: Dependencies, address: string, made: readonly Made[]) {
    return cached(this.needs, blockOf(address), () => {
      const needed = graph.of(address)
      const isIdentity = (block: string) =>
        grantKindOf(block.split('.').at(-2) ?? '') === 'identity'
      const grants = new Set(made.flatMap(({ kind, block }) => (kind === 'grant' ? block : [])))
      const beside = [...grants].filter((grant) =>
        [...graph.referredToBy(grant)].some((block) => needed.has(block) && isIdentity(block)),
      )
      return ({ block }: Made) => needed.has(block) || beside.includes(block)
    })
  }

  private readonly made = once(async (): Promise<Made[]> => {
    const { ledger, stack } = this.run
    const done = ledger
      .all('operation-ended')
      .filter(({ outcome, action }) => outcome === 'complete' && changeOf(action))
    const state = done.length > 0 ? await stack.state.read().catch(() => undefined) : undefined
    const saved = new Map(state?.instances.map(({ address, values }) => [address, values]))
    return done.flatMap(({ address, action, at, id }) => {
      const type = typeOf(address)
      const change = changeOf(action)
      if (!type || !change) return []
      const values =
        change === 'delete'
          ? this.plan?.changes.find((one) => one.address === address)?.before
          : saved.get(address)
      return {
        ...{ address, type, change, at, block: blockOf(address) },
        grantees: granteesOf(type, id, values),
        kind: grantKindOf(type, traitsOf(type).kindOf?.(type, values)),
        names: uniq([...namesOf(address, values), ...(id ? [id] : [])]),
      }
    })
  })
}

/** Guesses by vendor: a deleted block is in no graph, and a cloud has links of its own. */
function mayHaveUsed(type: string, address: string): boolean {
  return !NO_OBJECT.test(type) && isSameVendor(type, typeOf(address))
}

function namesOf(address: string, values: unknown): string[] {
  const paths = [['name'], ['id'], ['arn'], ['email'], ...namePathsOf(typeOf(address))]
  return paths.flatMap((path) => textAt(values, ...path) ?? [])
}
