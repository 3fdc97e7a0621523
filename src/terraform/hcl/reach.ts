// The parts of a configuration that given resources depend on, stopping at other resources.
import { namesCredential } from '../../support/credentials.js'
import { valueAt } from '../../support/json.js'
import { parseAddress } from '../address.js'
import { masksAny } from '../masks.js'
import { scopeOf, type Configuration, type Scope } from './configuration.js'
import type { BlockDifference } from './differences.js'
import type { FileCall } from './file-paths.js'
import { attributesOf, type Block } from './parser.js'
import {
  argumentsOf,
  moduleCallerOf,
  callersOf,
  instancesOf,
  walk,
  type Expression,
  type ReferenceTarget,
} from './references.js'

interface Planned {
  after: unknown
  unknown: unknown
}

/** Arguments that need no following: a plan already shows the instances and their order. */
const STRUCTURE = ['count', 'for_each', 'depends_on', 'provider']
/**
 * The arguments that pick a module and its instances. A new or removed call differs in `source`.
 */
const CALL = ['source', 'version', 'count', 'for_each', 'lifecycle', 'providers']
const JSON_FILE = /\.(tf|tofu)\.json$/

export class Reach {
  /** The names of the root module's variables that were reached. */
  readonly variables = new Set<string>()
  readonly files: FileCall[] = []
  /** Each key joins a module, a block and, for a module call, one argument. */
  private readonly parts = new Set<string>()
  private readonly modules = new Set<string>()
  private readonly seen = new Set<string>()

  constructor(
    private readonly configuration: Configuration,
    /**
     * What to leave out because it may differ between jobs: the providers' `credentials`, or all
     * `access`, which means whole provider and `connection` blocks.
     */
    private readonly skipped?: 'credentials' | 'access',
  ) {}

  /**
   * Adds a resource's block and its provider's, with all that they refer to. Arguments with a known
   * value in `planned` are not followed, since those can be compared by value.
   */
  addResource(address: string, planned?: Planned): void {
    const { configuration } = this
    const { type = '', name = '' } = parseAddress(address).resource ?? {}
    const scope = scopeOf(address)
    this.add(scope, `resource "${type}" "${name}"`)
    const owner = configuration.resource(address)
    const own = owner && this.skipped === 'access' ? withoutConnections(owner) : owner
    this.follow((own ? unshownIn(own, planned) : []).map((text) => ({ scope, owner, text })))
    if (!planned) this.addInstances(address)
    if (this.skipped !== 'access')
      this.addProviders(scope, [configuration.providerReference(address)])
  }

  /** Adds what decides which instances of a resource there are, in its block and its modules' calls. */
  addInstances(address: string): void {
    const own = { scope: scopeOf(address), owner: this.configuration.resource(address) }
    this.follow([own, ...callersOf(this.configuration, own.scope)].flatMap(instancesOf))
  }

  /** Adds an output of the root module, with all that it refers to. */
  addOutput(name: string): void {
    this.add([], `output "${name}"`)
    this.follow(argumentsOf([], this.configuration.module([]).block('output', name)))
  }

  includes({ module, block, members }: BlockDifference): boolean {
    // The blocks of a JSON file are not told apart.
    if (JSON_FILE.test(block)) return this.modules.has(module)
    const name = block.replace(/ of [^"]+$/, '')
    return ['', ...members].some((member) => this.parts.has(keyOf(module, name, member)))
  }

  private add(scope: Scope, block: string, member = ''): void {
    this.modules.add(scope.join('.'))
    this.parts.add(keyOf(scope.join('.'), block, member))
  }

  /** Adds arguments of a module's call, even if the configuration no longer has that call. */
  private addCall(scope: Scope, members = CALL): void {
    const name = scope.at(-1)
    if (name) for (const member of members) this.add(scope.slice(0, -1), `module "${name}"`, member)
  }

  /** Adds every block of these providers, whatever its alias, in a module and in those around it. */
  private addProviders(scope: Scope, references: string[]): void {
    const nameIn = (reference: string) => reference.replace(/[.[].*/s, '')
    const names = references.map(nameIn)
    for (const name of names) {
      this.add(scope, `provider "${name}"`)
      const all = argumentsOf(scope, ...this.configuration.module(scope).blocks('provider', [name]))
      this.follow(all.filter(({ argument }) => !this.skipped || !namesCredential(argument)))
    }
    if (scope.length === 0) return
    this.addCall(scope)
    const passed = [...this.configuration.providersOf(scope)].flatMap(([inner, outer]) =>
      names.includes(nameIn(inner)) ? outer : [],
    )
    this.addProviders(scope.slice(0, -1), [...names, ...passed])
  }

  private follow(start: Expression[]): void {
    const { configuration, seen } = this
    const { expressions } = walk(configuration, start, (target) => this.enter(target), seen)
    for (const { scope, owner, text } of expressions) {
      const { files } = configuration.inspect(text)
      this.files.push(...files.map((call) => ({ scope, owner, ...call })))
    }
  }

  /** Adds the block that a reference names, and returns the expressions to follow next. */
  private enter(target: ReferenceTarget): Expression[] {
    const { kind, scope, name, names } = target
    if (kind === 'data' || kind === 'ephemeral') {
      this.add(scope, `${kind} "${name}" "${names[2] ?? ''}"`)
      return argumentsOf(scope, ...target.blocks)
    }
    if (kind === 'module') {
      this.addCall(scope)
      for (const { labels } of target.blocks) this.add(scope, `output "${labels.join()}"`)
      const instances = instancesOf(moduleCallerOf(this.configuration, scope))
      return [...instances, ...argumentsOf(scope, ...target.blocks)]
    }
    if (kind === 'local') this.add(scope, `local.${name}`)
    if (kind === 'var') {
      this.add(scope, `variable "${name}"`)
      this.addCall(scope, [name])
      if (scope.length === 0) this.variables.add(name)
    }
    return target.value
  }
}

function withoutConnections(block: Block): Block {
  const blocks = block.blocks.filter(({ type }) => type !== 'connection')
  return { ...block, blocks: blocks.map(withoutConnections) }
}

function keyOf(...names: string[]): string {
  return names.join('\n')
}

/** The expressions of a block whose values a plan does not have. */
function unshownIn(block: Block, planned: Planned | undefined): string[] {
  if (!planned) return attributesOf(block).map(([, text]) => text)
  const { after, unknown } = planned
  const own = [...block.attributes].flatMap(([name, text]) => {
    const isShown = valueAt(after, name) != null && !masksAny(valueAt(unknown, name))
    return isShown || STRUCTURE.includes(name) ? [] : text
  })
  const nested = block.blocks.flatMap((inner) => {
    const index = block.blocks.filter(({ type }) => type === inner.type).indexOf(inner)
    const partOf = (side: unknown) => valueAt(side, inner.type, index) ?? valueAt(side, inner.type)
    return unshownIn(inner, { after: partOf(after), unknown: partOf(unknown) })
  })
  return [...own, ...nested]
}
