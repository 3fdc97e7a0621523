// A stack's source, read for what no plan says: provider arguments, provisioners and secrets.
import { mkdirSync } from 'node:fs'
import path from 'node:path'
import { uniq } from 'es-toolkit/array'
import { omit } from 'es-toolkit/object'
import pLimit from 'p-limit'
import { unlessThrown } from '../support/errors.js'
import { isRecord, scalarsOf } from '../support/json.js'
import { cached, once } from '../support/lazy.js'
import { quote, unquote, type KnownResource } from './address.js'
import type { PlanArguments } from './arguments/arguments.js'
import type { Cli } from './cli/cli.js'
import { Configuration, scopeOf, type ProviderBlock, type Scope } from './hcl/configuration.js'
import { sensitiveExpressions } from './hcl/declared-secrets.js'
import { Dependencies } from './hcl/dependencies.js'
import type { ModuleFiles } from './hcl/differences.js'
import { readSources, tolerant, type SourceFile } from './hcl/module.js'
import { loadHcl, type Block } from './hcl/parser.js'
import { RootExpression } from './hcl/root-expression.js'
import { isImportFile } from './plan/import-file.js'
import { locationOf, type StateLocation } from './state/location.js'

type Arguments = Record<string, unknown>

/** The most expressions to evaluate one by one, since each takes a `console` process. */
const MOST_SINGLES = 10

/** Answers questions about a stack's source files, evaluating them where it must. */
export class Sources {
  private readonly evaluated = new WeakMap<object, Map<string, Promise<Arguments>>>()
  // The console takes the state lock.
  private readonly oneAtATime = pLimit(1)

  constructor(
    private readonly cli: Cli,
    private readonly args: PlanArguments,
    /** The run must not lock state. `console` always does, so it is run in an empty directory. */
    private readonly isLockless = false,
  ) {}

  /** To be called only after `init`, which installs the modules. */
  readonly configuration = once(() => this.read())

  readonly dependencies = once(async () => new Dependencies(await this.configuration()))

  /** The block that a diagnostic points into, once for each call of its module. */
  blocksAt(graph: Dependencies, { file, line }: { file: string; line: number }) {
    return graph.blocksAt(path.resolve(this.cli.directory, file), line)
  }

  /** The files as `configuration` first read them. */
  async filesAtStart(): Promise<ModuleFiles> {
    return filesOf(await this.configuration())
  }

  async filesNow(): Promise<ModuleFiles> {
    return filesOf(await this.read())
  }

  /** The configuration as it is now. Before `init`, only its root module is there. */
  async read(): Promise<Configuration> {
    const { directory, env, tool } = this.cli
    const source = { directory, env, engine: tool.name, args: this.args.variables }
    return new Configuration(await loadHcl(), source)
  }

  rootMentions(word: RegExp): boolean {
    const { directory, tool } = this.cli
    return readSources(directory, tool.name).some(({ text }) => word.test(text))
  }

  stateLocation(): StateLocation {
    return locationOf(this.cli)
  }

  /** Whether `init` set up a backend whose runs may take place in HCP Terraform. */
  usesHcp(): boolean {
    return ['cloud', 'remote'].includes(this.stateLocation().type)
  }

  /** The arguments of a resource's provider block, given what is `known` of other resources. */
  async providerArguments(
    address: string,
    known: readonly KnownResource[],
    signal: AbortSignal,
  ): Promise<Arguments> {
    const configuration = await this.configuration()
    const reference = configuration.providerReference(address)
    return this.evaluate(configuration.provider(scopeOf(address), reference), known, signal)
  }

  /** The arguments of the root module's default block for a provider, or of its only one. */
  async rootProviderArguments(
    name: string,
    known: readonly KnownResource[],
    signal: AbortSignal,
  ): Promise<Arguments> {
    const root = (await this.configuration()).module([])
    const [only, another] = root.blocks('provider', [name])
    const block = root.provider(name, undefined) ?? (another ? undefined : only)
    if (another && !block) throw new Error(`there are several ${name} providers, and no default`)
    return this.evaluate({ scope: [], block }, known, signal)
  }

  /** The computed values that the source marks as sensitive, where `console` can evaluate them. */
  async sensitiveValues(known: readonly KnownResource[], signal: AbortSignal): Promise<string[]> {
    const root = await this.rootExpression(known)
    const expressions = sensitiveExpressions(await this.configuration())
      .flatMap(({ scope, text }) => unlessThrown(() => root.of(scope, text)) ?? [])
      // Skip root variables, which the plan has, and literals, which `declaredSecrets` finds.
      .filter((text) => !/^\(*(var\.[\w-]+|"[^"{]*"|null)\)*$/.test(text))
    const evaluate = (some: string[]) => {
      const values = some.map((expression) => `try(${expression}, null)`).join(', ')
      return this.oneAtATime(() => this.console(`{ values = [${values}] }`, signal)).then(scalarsOf)
    }
    const distinct = uniq(expressions)
    if (distinct.length === 0) return []
    // One expression that is unknown, or uses `each` or `count`, fails the batch. Try them singly.
    return evaluate(distinct).catch(async () => {
      const singles = distinct.length > 1 ? distinct.slice(0, MOST_SINGLES) : []
      return (await Promise.all(singles.map((one) => evaluate([one]).catch(() => [])))).flat()
    })
  }

  /** The values of expressions that refer to nothing, as those in a variable file do. */
  constants(expressions: Map<string, string>, signal: AbortSignal): Promise<Arguments> {
    const members = [...expressions].map(([name, text]) => `${quote(name)} = (${text})`)
    return this.console(`{ ${members.join(', ')} }`, signal, true)
  }

  private evaluate(
    { scope, block }: ProviderBlock,
    known: readonly KnownResource[],
    signal: AbortSignal,
  ): Promise<Arguments> {
    if (!block) return Promise.resolve({})
    const results = this.evaluated.get(known) ?? new Map<string, Promise<Arguments>>()
    this.evaluated.set(known, results)
    const key = [...scope, ...block.labels, block.attributes.get('alias')].join(' ')
    return cached(results, key, async () => {
      const constants = constantsOf(block)
      if (constants) return constants
      const expression = (await this.rootExpression(known)).ofBlock(scope, block)
      return this.oneAtATime(() => this.console(expression, signal))
    })
  }

  private async rootExpression(known: readonly KnownResource[]) {
    const standaloneIn = this.isLockless ? this.cli.directory : undefined
    return new RootExpression(await this.configuration(), known, standaloneIn)
  }

  private readonly emptyDirectory = once(() => {
    const directory = this.cli.scratch.file('empty')
    mkdirSync(directory)
    return directory
  })

  private async console(
    expression: string,
    signal: AbortSignal,
    isLockless = this.isLockless,
  ): Promise<Arguments> {
    signal.throwIfAborted()
    const input = `nonsensitive(sensitive(base64encode(jsonencode(${expression}))))\n`
    const { cli } = this
    const args = isLockless
      ? [`-chdir=${this.emptyDirectory()}`, 'console', '-no-color']
      : ['console', '-no-color', ...this.args.variables]
    const env = isLockless ? omit(cli.env, ['TF_DATA_DIR', 'TF_WORKSPACE']) : cli.env
    // Discard the console's errors: they quote the expression, which may hold credentials.
    const printed = await cli.capture(args, { input, env, interrupt: signal }).catch(() => '')
    const encoded = /^"([\w+/=]+)"$/m.exec(printed)?.[1] ?? ''
    const values = tolerant(Buffer.from(encoded, 'base64').toString())
    if (isRecord(values)) return values
    if (printed.includes('ephemeral')) throw new Error('it uses an ephemeral resource')
    throw new Error(printed ? 'some of its values are not known yet' : 'terraform console failed')
  }
}

function filesOf(configuration: Configuration): ModuleFiles {
  // A killed run may have left its import blocks, which the next plan clears before it starts.
  const isUsers = ({ file }: SourceFile) => !isImportFile(file)
  const filesIn = (scope: Scope) => configuration.module(scope).sources.filter(isUsers)
  return new Map(configuration.scopes.map((scope) => [scope.join('.'), filesIn(scope)]))
}

/** A block's arguments, if all are plain strings and booleans, which need no process to evaluate. */
function constantsOf({ attributes, blocks }: Block): Arguments | undefined {
  const constants: Arguments = {}
  for (const [name, expression] of attributes) {
    if (/^(true|false)$/.test(expression)) constants[name] = expression === 'true'
    else if (/^"[^"{]*"$/.test(expression)) constants[name] = unquote(expression)
    else return undefined
  }
  for (const block of blocks) {
    const inner = constantsOf(block)
    if (!inner || block.type === 'dynamic' || block.type in constants) return undefined
    constants[block.type] = [inner]
  }
  return constants
}
