import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { memoize } from 'es-toolkit/function'
import { itemsAt, textAt } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import { parseAddress, typeOf } from '../address.js'
import { Module, readSources, tolerant, type PlacedBlock } from './module.js'
import type { Block, Hcl } from './parser.js'
import {
  assignmentsIn,
  fileOf,
  givenVariables,
  REVIEWED_VARIABLES,
  type Assignment,
} from './variables.js'

/** The names of the module calls that lead to a module; empty for the root. */
export type Scope = readonly string[]

export interface ProviderBlock {
  scope: Scope
  /** Undefined if the provider has no block, and so takes everything from the environment. */
  block: PlacedBlock | undefined
}

/** Where Terraform runs, and with what environment. */
export type WorkingDirectory = Pick<ConfigurationSource, 'directory' | 'env'>

interface ConfigurationSource {
  directory: string
  engine: 'terraform' | 'tofu'
  env: NodeJS.ProcessEnv
  /** The `-var=` and `-var-file=` arguments. */
  args: string[]
}

export function dataDirectory({ directory, env }: WorkingDirectory): string {
  return path.resolve(directory, env.TF_DATA_DIR || '.terraform')
}

export function scopeOf(address: string): Scope {
  return parseAddress(address).modules.map(({ name }) => name)
}

/** The provider that a block of this resource type names or implies, such as `kubernetes.blue`. */
export function providerNamedBy(type: string, block: Block | undefined): string {
  return block?.attributes.get('provider')?.replace(/[\s"]/g, '') ?? type.replace(/_.*/, '')
}

/** Reads the source files, for facts that plan JSON leaves out. */
export class Configuration {
  private readonly directories = new Map([['', '.']])
  private readonly modules = new Map<string, Module>()

  constructor(
    readonly hcl: Hcl,
    private readonly source: ConfigurationSource,
  ) {
    const manifest = path.join(dataDirectory(source), 'modules', 'modules.json')
    const installed = existsSync(manifest) ? tolerant(readFileSync(manifest, 'utf8')) : undefined
    for (const entry of itemsAt(installed, 'Modules')) {
      this.directories.set(textAt(entry, 'Key') ?? '', textAt(entry, 'Dir') ?? '.')
    }
  }

  readonly inspect = memoize((expression: string) => this.hcl.inspect(expression))

  get scopes(): Scope[] {
    return [...this.directories.keys()].map((key) => (key === '' ? [] : key.split('.')))
  }

  module(scope: Scope): Module {
    const relative = this.directories.get(scope.join('.'))
    if (relative === undefined) return new Module('', [], this.hcl)
    return cached(this.modules, relative, () => {
      const directory = path.resolve(this.source.directory, relative)
      const sources = existsSync(directory) ? readSources(directory, this.source.engine) : []
      return new Module(relative, sources, this.hcl)
    })
  }

  /** The `module` block that calls a scope. */
  callOf(scope: Scope): PlacedBlock | undefined {
    const name = scope.at(-1)
    return name === undefined ? undefined : this.module(scope.slice(0, -1)).block('module', name)
  }

  resource(address: string): PlacedBlock | undefined {
    const { modules, resource } = parseAddress(address)
    const module = this.module(modules.map(({ name }) => name))
    const type = resource?.mode === 'data' ? 'data' : 'resource'
    return resource && module.block(type, resource.type, resource.name)
  }

  hasProvisioner(address: string, when: 'create' | 'destroy'): boolean {
    const whenOf = ({ attributes }: Block) =>
      attributes.get('when')?.includes('destroy') ? 'destroy' : 'create'
    const blocks = this.resource(address)?.blocks ?? []
    return blocks.some((block) => block.type === 'provisioner' && whenOf(block) === when)
  }

  /** Such as `kubernetes.blue`, as the resource's own module knows it. */
  providerReference(address: string): string {
    return providerNamedBy(typeOf(address), this.resource(address))
  }

  /** Follows a provider reference up through the module calls to the block that configures it. */
  provider(scope: Scope, reference: string): ProviderBlock {
    if (reference.includes('[')) throw new Error(`${reference} is one of several instances`)
    const [name = '', alias] = reference.split('.')
    const block = this.module(scope).provider(name, alias)
    // An empty block in a child module only declares that a provider will be passed in.
    const isProxy = block?.blocks.length === 0 && block.attributes.size === (alias ? 1 : 0)
    if (scope.length === 0 && !block && alias) throw new Error(`no block configures ${reference}`)
    if (scope.length === 0 || (block && !isProxy)) return { scope, block }
    return this.provider(scope.slice(0, -1), this.providersOf(scope).get(reference) ?? reference)
  }

  /** A module call's `providers` argument: from the name inside the module to the caller's name. */
  providersOf(scope: Scope): Map<string, string> {
    const passed = this.callOf(scope)?.attributes.get('providers')?.replaceAll('"', '') ?? ''
    const pairs = [...passed.matchAll(/([\w.-]+)\s*[=:]\s*([^\s,}]+)/g)]
    return new Map(pairs.map(([, inner = '', outer = '']) => [inner, outer]))
  }

  /** Every expression assigned to a root variable, from its default to the one that wins. */
  valuesOf(variable: string): string[] {
    return this.everyAssignmentOf(variable).map(({ expression }) => expression)
  }

  /** Like `valuesOf`, with each value's source, and without values copied from a reviewed plan. */
  assignmentsOf(variable: string): Assignment[] {
    const isHandedOn = ({ file }: Assignment) => file?.endsWith(`-${REVIEWED_VARIABLES}`)
    return this.everyAssignmentOf(variable).filter((one) => !isHandedOn(one))
  }

  /** The assignments in a variable file, by variable name. Undefined if there is no such file. */
  assignmentsIn(file: string): Map<string, Assignment> | undefined {
    return assignmentsIn(this.hcl, this.source.directory, file)
  }

  namesVariableFile(file: string): boolean {
    const resolve = (name: string) => path.resolve(this.source.directory, name)
    return this.source.args.some((arg) => resolve(fileOf(arg)) === resolve(file))
  }

  isEphemeral(variable: string): boolean {
    return this.module([]).block('variable', variable)?.attributes.get('ephemeral') === 'true'
  }

  isConstant(variable: string): boolean {
    return this.module([]).block('variable', variable)?.attributes.get('const') === 'true'
  }

  mentions(word: string | RegExp): boolean {
    return this.scopes.some((scope) => this.module(scope).filesWith(word).length > 0)
  }

  private everyAssignmentOf(variable: string): Assignment[] {
    const expression = this.module([]).block('variable', variable)?.attributes.get('default')
    const fallback: Assignment[] = expression ? [{ source: 'default', expression }] : []
    return [...fallback, ...(this.given().get(variable) ?? [])]
  }

  /** Cached by the arguments, because loading a reviewed plan adds a `-var-file` to them. */
  private readonly given = memoize(() => givenVariables(this.hcl, this.module([]), this.source), {
    getCacheKey: () => this.source.args.join('\0'),
  })
}
