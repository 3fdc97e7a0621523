// The parts of a configuration that some resources rest on, short of other resources.
import { namesCredential } from '../../support/credentials.js'
import { valueAt } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import { parseAddress } from '../address.js'
import { masksAny, type ResourceChange } from '../plan/plan.js'
import type { Configuration, Scope } from './configuration.js'
import { attributesOf } from './declared-secrets.js'
import type { BlockDifference } from './differences.js'
import type { FileCall } from './file-paths.js'
import type { Block, ExpressionFacts } from './parser.js'

type Planned = Pick<ResourceChange, 'after' | 'unknown'>

/** A plan shows which instances there are, and in what order they are made. */
const STRUCTURE = ['count', 'for_each', 'depends_on', 'provider']
/** What decides whether a module is there, and which. A new or removed call differs in `source`. */
const CALL = ['source', 'version', 'count', 'for_each', 'lifecycle', 'providers']
const inspected = new WeakMap<Configuration, Map<string, ExpressionFacts>>()
const JSON_FILE = /\.(tf|tofu)\.json$/

export class Reach {
  /** Of the root module. */
  readonly variables = new Set<string>()
  readonly files: FileCall[] = []
  /** Each is a module, a block and, for a module's call, one argument. */
  private readonly parts = new Set<string>()
  private readonly modules = new Set<string>()

  constructor(
    private readonly configuration: Configuration,
    /**
     * What may well differ from one job to the next: the providers' `credentials`, or all `access`,
     * which is the provider and `connection` blocks.
     */
    private readonly skipped?: 'credentials' | 'access',
  ) {}

  /**
   * Adds a resource's block and its provider's, with all that they refer to. Given its `planned`
   * values, it skips the arguments among them, since those can be compared by value.
   */
  addResource(address: string, planned?: Planned): void {
    const { configuration } = this
    const { modules, resource } = parseAddress(address)
    const scope = modules.map(({ name }) => name)
    this.add(scope, `resource "${resource?.type ?? ''}" "${resource?.name ?? ''}"`)
    const block = configuration.resource(address)
    const own = block && this.skipped === 'access' ? withoutConnections(block) : block
    for (const text of own ? unshownIn(own, planned) : []) this.follow(scope, text, block)
    if (!planned) this.addInstances(address)
    if (this.skipped === 'access') return

    let names = configuration.providerReference(address).split(/[.[]/, 1)
    for (let depth = scope.length; depth >= 0; depth--) {
      const outer = scope.slice(0, depth)
      const call = configuration.callOf(outer)
      this.addCall(outer)
      for (const name of names.filter((one) => this.add(outer, `provider "${one}"`))) {
        for (const provider of configuration.module(outer).blocks('provider', [name])) {
          for (const [argument, text] of attributesOf(provider)) {
            if (!this.skipped || !namesCredential(argument)) this.follow(outer, text)
          }
        }
      }
      names = [...names, ...passedAs(names, call)]
    }
  }

  /** Adds what decides which instances of a resource there are, in its block and its modules' calls. */
  addInstances(address: string): void {
    const scope = parseAddress(address).modules.map(({ name }) => name)
    this.followInstances(scope, this.configuration.resource(address))
    for (let depth = scope.length; depth > 0; depth--) {
      const call = this.configuration.callOf(scope.slice(0, depth))
      this.followInstances(scope.slice(0, depth - 1), call)
    }
  }

  /** Adds an output of the root module, with all that it refers to. */
  addOutput(name: string): void {
    this.add([], `output "${name}"`)
    this.followAll([], this.configuration.module([]).block('output', name))
  }

  includes({ module, block, members }: BlockDifference): boolean {
    // The blocks of a JSON file are not told apart.
    if (JSON_FILE.test(block)) return this.modules.has(module)
    const name = block.replace(/ of [^"]+$/, '')
    return ['', ...members].some((member) => this.parts.has(keyOf(module, name, member)))
  }

  /** Returns whether it is new. */
  private add(scope: Scope, block: string, member = ''): boolean {
    const key = keyOf(scope.join('.'), block, member)
    this.modules.add(scope.join('.'))
    return !this.parts.has(key) && Boolean(this.parts.add(key))
  }

  /** Whether or not the configuration has the call now. */
  private addCall(scope: Scope): void {
    const name = scope.at(-1)
    if (name) for (const member of CALL) this.add(scope.slice(0, -1), `module "${name}"`, member)
  }

  private followInstances(scope: Scope, block: Block | undefined): void {
    const lifecycle = block?.blocks.find(({ type }) => type === 'lifecycle')
    this.follow(scope, block?.attributes.get('for_each') ?? block?.attributes.get('count'))
    // OpenTofu's.
    this.follow(scope, lifecycle?.attributes.get('enabled'))
  }

  private followAll(scope: Scope, block: Block | undefined): void {
    for (const [, text] of block ? attributesOf(block) : []) this.follow(scope, text)
  }

  private follow(scope: Scope, expression: string | undefined, owner?: Block): void {
    if (expression === undefined) return
    const { configuration } = this
    const module = configuration.module(scope)
    const known = inspected.get(configuration) ?? new Map<string, ExpressionFacts>()
    inspected.set(configuration, known)
    const { references, files } = cached(known, expression, () =>
      configuration.hcl.inspect(expression),
    )
    this.files.push(...files.map((call) => ({ scope, owner, ...call })))
    for (const { steps } of references) {
      const [root, name = '', third] = steps.map((step) => step.name)
      if (root === 'each' || root === 'count') {
        this.followInstances(scope, owner)
      } else if (root === 'local') {
        if (this.add(scope, `local.${name}`)) this.follow(scope, module.local(name))
      } else if (root === 'data' || root === 'ephemeral') {
        const isNew = this.add(scope, `${root} "${name}" "${third ?? ''}"`)
        if (isNew) this.followAll(scope, module.block(root, name, third ?? ''))
      } else if (root === 'module') {
        const inner = [...scope, name]
        this.addCall(inner)
        if (this.add(scope, `instances of ${name}`))
          this.followInstances(scope, configuration.callOf(inner))
        for (const output of configuration.module(inner).blocks('output', third ? [third] : [])) {
          if (this.add(inner, `output "${output.labels.join()}"`)) this.followAll(inner, output)
        }
      } else if (root === 'var' && this.add(scope, `variable "${name}"`)) {
        this.followVariable(scope, name)
      }
    }
  }

  private followVariable(scope: Scope, name: string): void {
    const call = this.configuration.callOf(scope)
    if (scope.length === 0) this.variables.add(name)
    else this.add(scope.slice(0, -1), `module "${scope.at(-1) ?? ''}"`, name)
    this.follow(scope.slice(0, -1), call?.attributes.get(name), call)
  }
}

/** What a module's caller calls the providers that the module knows by these names. */
function passedAs(names: readonly string[], call: Block | undefined): string[] {
  const passed = call?.attributes.get('providers')?.replaceAll('"', '') ?? ''
  const pairs = [...passed.matchAll(/([\w-]+)[\w.-]*\s*[=:]\s*([\w-]+)/g)]
  return pairs.flatMap(([, inner = '', outer = '']) => (names.includes(inner) ? outer : []))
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
  const own = [...block.attributes].flatMap(([name, text]) => {
    const isShown =
      valueAt(planned.after, name) != null && !masksAny(valueAt(planned.unknown, name))
    return isShown || STRUCTURE.includes(name) ? [] : text
  })
  const nested = block.blocks.flatMap((inner) => {
    const index = block.blocks.filter(({ type }) => type === inner.type).indexOf(inner)
    const [after, unknown] = [planned.after, planned.unknown].map(
      (side) => valueAt(side, inner.type, index) ?? valueAt(side, inner.type),
    )
    return unshownIn(inner, { after, unknown })
  })
  return [...own, ...nested]
}
