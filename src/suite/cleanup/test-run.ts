// Sets up a stack's copy as a test file's `run` block had it, so that `destroy` can clean up.
import { writeFileSync } from 'node:fs'
import path from 'node:path'
import type { StackRun } from '../../engine/stack-run.js'
import { readText } from '../../support/encoding.js'
import { UserError } from '../../support/errors.js'
import { contains, quote } from '../../terraform/address.js'
import { spell } from '../../terraform/arguments/flags.js'
import { automaticVariableFiles } from '../../terraform/arguments/read-once.js'
import { Module, readSources } from '../../terraform/hcl/module.js'
import { attributesOf, loadHcl, type Block, type Hcl } from '../../terraform/hcl/parser.js'
import { givenVariables } from '../../terraform/hcl/variables.js'
import { installedModules, type Recipe } from './copy.js'

type Scope = (name: string) => string | undefined

/** Placeholder values for required variables, by the start of the variable's type. */
const STAND_INS = Object.entries({ number: '1', bool: 'false', list: '[]', set: '[]', map: '{}' })

/** Methods throw a `UserError` if the destroy might not reach the same objects as the test did. */
export class TestRun {
  /** The directory of the module that the `run` block applied. */
  readonly directory: string
  private readonly module: Module
  private readonly block: Block

  static async open(recipe: Recipe, { file, run }: NonNullable<Recipe['testRun']>) {
    const hcl = await loadHcl()
    if (file.endsWith('.json')) throw new UserError('its test file is in JSON')
    return new TestRun(
      hcl,
      recipe,
      file,
      hcl.parse(readText(path.join(recipe.directory, file))),
      run,
    )
  }

  private constructor(
    private readonly hcl: Hcl,
    private readonly recipe: Recipe,
    private readonly name: string,
    private readonly file: Block,
    run: string,
  ) {
    const block = blocksIn(file, 'run').find(({ labels }) => labels[0] === run)
    const key = ['test', name.replace(/\.(tf|tofu)test\.hcl$/, '').replaceAll('/', '.'), run].join(
      '.',
    )
    const isOfRoot = block && blocksIn(block, 'module').length === 0
    const directory = isOfRoot ? recipe.directory : installedModules(recipe).get(key)
    if (!block || !directory) throw new UserError(`the module of the run "${run}" was not found`)
    const engine = path.basename(recipe.file).startsWith('tofu') ? 'tofu' : 'terraform'
    this.module = new Module('.', readSources(directory, engine), hcl)
    this.block = block
    this.directory = directory
  }

  /** Whether a `mock_provider` serves this resource type, so that there is nothing to destroy. */
  isMocked(type: string): boolean {
    const isOfType = ({ labels: [name] }: Block) => type.split('_')[0] === name
    const [mocks, real] = [blocksIn(this.file, 'mock_provider'), blocksIn(this.file, 'provider')]
    const isDefault = (one: Block) => isOfType(one) && !one.attributes.has('alias')
    return mocks.some(isDefault) && !real.some(isOfType)
  }

  /** Whether an `import` block may have brought the object in. */
  isImported(address: string): boolean {
    const targets = this.module.blocks('import', []).map(({ attributes }) => attributes.get('to'))
    return targets.some((target = '') => contains(target.replace(/\[.*/s, ''), address))
  }

  /** Gives the module the test file's providers. */
  writeProviders(): void {
    const { file, block, module } = this
    if ([...file.blocks, ...block.blocks].some(({ type }) => /^(mock|override)_/.test(type)))
      throw new UserError('its test file has mocks or overrides, so some objects may not be real')
    if (block.attributes.has('providers')) throw new UserError('its run block picks its providers')
    const providers = blocksIn(file, 'provider').map((provider) => {
      const [name = ''] = provider.labels
      if (!module.provider(name, provider.attributes.get('alias')?.replaceAll('"', '')))
        return this.render(provider)
      throw new UserError(`both its test file and its module configure the provider ${name}`)
    })
    const target = path.join(this.directory, 'tf_recover_providers.tf')
    writeFileSync(target, providers.join('\n'), { mode: 0o600 })
  }

  /**
   * The values of the module's variables. Call it after `init`. Outputs of earlier `run` blocks are
   * lost, but a destroy works from state, so a placeholder will do unless a provider may use it.
   */
  async variables({ stack, runtime }: StackRun): Promise<Record<string, unknown>> {
    const configuration = await stack.sources.configuration()
    const providers = configuration.scopes.flatMap((one) =>
      configuration.module(one).blocks('provider', []),
    )
    const areFixed = providers
      .flatMap(attributesOf)
      .every(([, expression]) => this.hcl.inspect(expression).references.length === 0)
    const expressions = new Map<string, string>()
    for (const name of this.module.namesOf('variable')) {
      const own = assigned(this.block, name)
      if ((own ?? assigned(this.file, name) ?? this.given(name)) === undefined) continue
      const known = own === undefined ? this.ofFile(name) : this.resolve(own, this.ofFile)
      if (known === undefined && !areFixed)
        throw new UserError(`var.${name} came from another run, and a provider may depend on it`)
      const expression = known ?? standInFor(this.module.block('variable', name))
      if (expression !== undefined) expressions.set(name, expression)
    }
    if (expressions.size === 0) return {}
    return stack.sources.constants(expressions, runtime.cancel).catch(() => {
      throw new UserError('its variables could not be worked out')
    })
  }

  private readonly given: Scope = (name) => {
    const { directory, env, flags } = this.recipe
    const folder = path.dirname(path.join(directory, this.name))
    const beside = automaticVariableFiles(folder).map(
      (one) => `-var-file=${path.join(folder, one)}`,
    )
    const args = [...beside, ...spell(flags.filter((one) => one.name.startsWith('var')))]
    const all = givenVariables(this.hcl, this.module, { directory, env, args })
    const declared = blocksIn(this.file, 'variable').find(({ labels }) => labels[0] === name)
    return all.get(name)?.at(-1)?.expression ?? declared?.attributes.get('default')
  }

  private readonly ofFile: Scope = (name) => {
    const own = assigned(this.file, name)
    return own === undefined ? this.given(name) : this.resolve(own, this.given)
  }

  /** Replaces an expression's variables with values. Undefined if one is unset, or for `run.*`. */
  private resolve(expression: string, scope: Scope): string | undefined {
    let text = expression
    for (const { start, steps } of this.hcl.inspect(expression).references.toReversed()) {
      const [root, variable] = steps
      if (root?.name === 'run') return undefined
      if (root?.name !== 'var') continue
      const value = variable && scope(variable.name)
      if (!variable || value === undefined) return undefined
      text = `${text.slice(0, start)}(${value})${text.slice(variable.end)}`
    }
    return text
  }

  private render({ type, labels, attributes, blocks }: Block): string {
    const lines = [...attributes].map(([name, expression]) => {
      const value = this.resolve(expression, this.ofFile)
      if (value !== undefined) return `${name} = ${value}`
      throw new UserError('a provider in its test file depends on another run')
    })
    const head = [type, ...labels.map(quote), '{'].join(' ')
    return [head, ...lines, ...blocks.map((one) => this.render(one)), '}', ''].join('\n')
  }
}

const blocksIn = ({ blocks }: Block, type: string) => blocks.filter((one) => one.type === type)

const assigned = (block: Block, name: string) =>
  blocksIn(block, 'variables')[0]?.attributes.get(name)

/** A placeholder value of the variable's type. Undefined if the variable has a default. */
function standInFor(variable: Block | undefined): string | undefined {
  if (variable?.attributes.has('default')) return undefined
  const type = variable?.attributes.get('type') ?? ''
  return STAND_INS.find(([start]) => type.startsWith(start))?.[1] ?? '"unknown"'
}
