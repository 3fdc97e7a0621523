import { writeFileSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { isDeepStrictEqual } from 'node:util'
import { remove } from 'es-toolkit/array'
import pLimit from 'p-limit'
import type { Diagnostic } from '../diagnose/types.js'
import { stringifyJson } from '../support/json.js'
import { once, untilFulfilled } from '../support/lazy.js'
import type { PlanArguments, PlanMode } from './arguments/arguments.js'
import { flagsNamed, spell } from './arguments/flags.js'
import { StateLock } from './backend/lock.js'
import { StateStore } from './backend/store.js'
import type { Cli, Result } from './cli/cli.js'
import type { Launch } from './cli/launch.js'
import { blamesCache, usePrivateCache } from './cli/plugin-cache.js'
import { isAtLeast, type Tool } from './cli/tool.js'
import { needsVariables } from './cli/variables.js'
import {
  parseOutputs,
  parseValidation,
  refreshedIn,
  unknownIn,
  type Output,
  type UiEvent,
} from './events/events.js'
import { Operations, workOf } from './events/operations.js'
import { PrintedPlan } from './events/printed-plan.js'
import { warningsOfInit } from './events/warnings.js'
import { loadHcl } from './hcl/parser.js'
import { REVIEWED_VARIABLES } from './hcl/variables.js'
import { lockedVersions } from './lock-file.js'
import type { WhichState } from './plan/archive.js'
import { GENERATED_FILE, withImports } from './plan/import-file.js'
import { Announcements, countsOf } from './plan/listing.js'
import { parsePlan, type Plan } from './plan/plan.js'
import { parseSchemas } from './plan/schema.js'
import { runQuery } from './query.js'
import { Sources } from './sources.js'
import type {
  ApplyOptions,
  ApplyResult,
  PlanRequest,
  PlanResult,
  SavedPlan,
  Stack,
} from './stack.js'
import { locationOf } from './state/location.js'
import { parseState } from './state/state.js'
import { SuppressedProvisioners } from './suppressed.js'

const DEFAULT_PARALLELISM = 10
const SMALL_PLAN_BYTES = 100_000
/** Flags that only change how output looks. A plan whose text is parsed runs without them. */
const COSMETIC = /^-(no-color|compact-warnings)(=|$)/

const readers = () => import('./plan/archive.js')

/** The `Stack` that runs the real Terraform or OpenTofu executable. */
export class RealStack implements Stack {
  readonly tool: Tool
  readonly state: StateStore
  readonly lock: StateLock
  readonly sources: Sources
  readonly previewsImports: boolean
  readonly importsByIdentity: boolean
  readonly limitsTestParallelism: boolean
  readonly query: Stack['query']
  private readonly onePlanAtATime = pLimit(1)
  private lockFileFlags: string[] = []
  private reviewedVariables: string | undefined
  /** The plan files whose details were asked for. */
  private readonly detailed = new Set<string>()

  constructor(
    private readonly cli: Cli,
    readonly args: PlanArguments,
    private readonly onEvent: (event: UiEvent) => void,
    /** The run is a `plan` with `-lock=false`, so no command may take the state lock. */
    isLockless = false,
  ) {
    this.tool = cli.tool
    this.state = new StateStore(
      cli,
      args,
      (command) => this.variablesFor(command),
      (word) => this.sources.rootMentions(word),
    )
    this.lock = new StateLock(cli, (command) => this.variablesFor(command))
    this.sources = new Sources(cli, args, isLockless)
    this.previewsImports = isAtLeast(cli.tool, '1.5.0')
    this.importsByIdentity = isAtLeast(cli.tool, '1.12.0')
    this.limitsTestParallelism = cli.tool.name === 'terraform' && isAtLeast(cli.tool, '1.12.0')
    if (cli.tool.name === 'terraform' && isAtLeast(cli.tool, '1.14.0')) {
      this.query = (lists, until) =>
        this.onePlanAtATime(() => runQuery(cli, lists, this.args.variables, until))
    }
  }

  async init(extra: readonly string[]): Promise<Result> {
    const args = ['init', '-input=false', '-no-color', ...this.variablesFor('init'), ...extra]
    args.push(...spell(this.args.init), ...this.lockFileFlags)
    const lines: string[] = []
    // Preload the HCL parser and the plan file reader, while this process only waits for `init`.
    setImmediate(() => void Promise.allSettled([loadHcl(), readers()]))
    const result = await this.cli.stream(args, (event) => {
      lines.push(event.message)
      this.onEvent(event)
    })
    return { ...result, printedWarnings: warningsOfInit(lines) }
  }

  leavePluginCache(errors: readonly Diagnostic[]): boolean {
    if (!blamesCache(this.cli, errors)) return false
    this.lockFileFlags = usePrivateCache(this.cli, this.args.init)
    return true
  }

  /** What `leavePluginCache` may have changed, for an `init` that the shim runs itself. */
  get pluginCache(): { env: NodeJS.ProcessEnv; flags: string[] } {
    const { TF_PLUGIN_CACHE_DIR } = this.cli.env
    return { env: { TF_PLUGIN_CACHE_DIR }, flags: this.lockFileFlags }
  }

  installProviders(): Promise<Result> {
    const args = ['init', '-input=false', '-no-color', '-backend=false', '-get=false']
    const sources = spell(this.args.init.filter(({ name }) => name === 'plugin-dir'))
    args.push(...this.variablesFor('init'), ...sources, '-lockfile=readonly')
    return this.cli.stream(args, this.onEvent)
  }

  async workspaces(): Promise<string[]> {
    const listing = await this.cli.read(['workspace', 'list', ...this.variablesFor('workspace')])
    return [...listing.matchAll(/^[* ] (\S+)$/gm)].map(([, name = '']) => name)
  }

  async manageWorkspace(action: 'new' | 'delete', name: string): Promise<void> {
    const env = { ...this.cli.env, TF_WORKSPACE: undefined }
    const selected = locationOf({ directory: this.cli.directory, env }).workspace
    const run = (command: string, ...args: string[]) =>
      this.cli.capture(['workspace', command, ...this.variablesFor('workspace'), ...args], { env })
    if (selected === name && action === 'delete') await run('select', 'default')
    await run(action, ...this.args.locking, name)
    if (selected !== name && action === 'new') await run('select', selected)
  }

  useWorkspace(name: string): void {
    this.cli.env.TF_WORKSPACE = name
  }

  async planLike({ variables }: Pick<Plan, 'variables'>, mode: PlanMode) {
    const configuration = await this.sources.configuration()
    remove(this.args.variables, (arg) => arg === this.reviewedVariables)
    const lasting = Object.entries(variables).filter(([name]) => !configuration.isEphemeral(name))
    this.reviewedVariables = this.setVariables(lasting)
    this.args.mode = mode
  }

  async takeConstants(plan: SavedPlan): Promise<void> {
    if (!this.sources.rootMentions(/\bconst\b/)) return
    const [archive, configuration] = await Promise.all([plan.archive(), this.sources.read()])
    const variables = [...(archive?.variables ?? [])]
    this.setVariables(variables.filter(([name]) => configuration.isConstant(name)))
  }

  /** Passes values to later commands in a variable file. Returns the added `-var-file` argument. */
  private setVariables(values: [string, unknown][]): string {
    const file = this.cli.scratch.file(REVIEWED_VARIABLES)
    writeFileSync(file, stringifyJson(Object.fromEntries(values)), { mode: 0o600 })
    this.args.variables.push(`-var-file=${file}`)
    return `-var-file=${file}`
  }

  async plan(request: PlanRequest): Promise<PlanResult> {
    const { readOnly, imports = [], sources, scope = this.args.scope } = request
    const file = this.cli.scratch.file('tfplan')
    const printed = request.printsDiff && this.canPrintPlans ? new PrintedPlan() : undefined
    const args = ['plan', ...(printed ? this.unfolding : ['-json']), ...this.commonArguments]
    args.push(...(readOnly ? ['-lock=false'] : []), '-detailed-exitcode', `-out=${file}`)
    args.push(...this.planArguments(request).filter((arg) => !printed || !COSMETIC.test(arg)))
    if (imports.some(({ provider }) => provider !== undefined)) {
      args.push(`-generate-config-out=${this.cli.scratch.file(GENERATED_FILE)}`)
    }
    const announcements = new Announcements()
    const refreshed: string[] = []
    const onEvent = (event: UiEvent) => {
      announcements.observe(event)
      const address = readOnly && refreshedIn(event)
      if (address) refreshed.push(address)
      if (!request.quiet) this.onEvent(event)
    }
    const options = {
      successes: [0, 2],
      canBeCutOff: () => true,
      isRepair: request.quiet,
      until: readOnly?.until,
      reader: printed,
      // Terraform 1.0 copies its log to a file, which it leaves behind if it crashes.
      onLog: isAtLeast(this.cli.tool, '1.1.0') ? readOnly?.onLog : undefined,
    }
    const { directory } = this.cli
    const run = () => this.cli.stream(args, onEvent, options)
    // Plans run one at a time, because each writes its import blocks to the same directory.
    const result = await this.onePlanAtATime(() => withImports(directory, imports, run, sources))
    if (result.loss) throw result.loss
    if (printed?.isIllegible) return this.plan({ ...request, printsDiff: false })
    const saved = { ...this.open(file, false), scope, hasChanges: result.exit === 2 }
    const { listing, drifted, unknowns } = announcements
    // A wrapper may add `-json`.
    const hasEvents = !printed || (printed.diff === undefined && listing !== undefined)
    const told = hasEvents ? { listing, drifted, unknowns } : await toldBy(printed, saved, result)
    return { ...result, plan: { ...saved, ...told }, refreshed, isPrinted: printed !== undefined }
  }

  /** Whether a plan's text can be parsed. Other flags may change it, as `-show-sensitive` does. */
  private get canPrintPlans(): boolean {
    const flags = spell(this.args.other.filter(({ name }) => name !== 'refresh'))
    const mayEncrypt =
      this.tool.name === 'tofu' &&
      (Boolean(this.cli.env.TF_ENCRYPTION) || this.sources.rootMentions(/\bencryption[\s":]*\{/))
    // `outlineOf` cannot read encrypted or 1.0 plan files, and a remote run's text is the server's.
    return (
      flags.every((flag) => COSMETIC.test(flag)) &&
      isAtLeast(this.cli.tool, '1.1.0') &&
      !mayEncrypt &&
      !this.sources.usesHcp()
    )
  }

  /** A printed plan has one warning of each summary, and only OpenTofu can be told otherwise. */
  private get unfolding(): string[] {
    const canUnfold = this.tool.name === 'tofu' && isAtLeast(this.tool, '1.9.0')
    return canUnfold ? ['-consolidate-warnings=false'] : []
  }

  async validate(): Promise<UiEvent[]> {
    const args = ['validate', '-json', ...this.variablesFor('validate')]
    return parseValidation(await this.cli.read(args))
  }

  private planArguments(request: PlanRequest): string[] {
    const { targets, replace = [], refreshOnly, refresh, readOnly } = request
    const { variables, other, scope } = this.args
    const mode = refreshOnly ? 'refresh-only' : readOnly ? 'normal' : this.args.mode
    const picked = targets ? flagsNamed('target', targets) : (request.scope ?? scope)
    const unfit = (refreshOnly ?? readOnly) ? ['invoke', 'refresh'] : refresh ? ['refresh'] : []
    return [
      ...(mode === 'normal' ? [] : [`-${mode}`]),
      ...(refresh === 'never' ? ['-refresh=false'] : []),
      ...variables,
      ...replace.map((address) => `-replace=${address}`),
      ...spell([...picked, ...other].filter(({ name }) => !unfit.includes(name))),
    ]
  }

  load(content: Buffer): SavedPlan {
    const file = this.cli.scratch.file('reviewed.tfplan')
    writeFileSync(file, content, { mode: 0o600 })
    return this.open(file, true)
  }

  rejoin(launch: Launch): Promise<Result> {
    return this.cli.stream([launch.command], () => undefined, {
      rejoins: launch,
      // `PrintedPlan` also parses JSON events, so it suits a plan with or without `-json`.
      reader: launch.command === 'plan' ? new PrintedPlan() : undefined,
      successes: [0, 2],
      canBeCutOff: () => launch.command !== 'test',
    })
  }

  open(file: string, isReviewed: boolean): SavedPlan {
    const show = async (format: string) => {
      // On a small plan, `show` spends most time in Go's GC, which slows the concurrent apply.
      const tuning = (await stat(file)).size < SMALL_PLAN_BYTES ? { GOGC: '400' } : {}
      return this.cli.read(['show', format, ...this.variablesFor('show'), file], tuning)
    }
    const json = untilFulfilled(() => show('-json'))
    const textOf = async (which: WhichState) =>
      (await readers()).readPlanState(await readFile(file), which)
    const parsed = (which: WhichState) =>
      untilFulfilled(async () => parseState((await textOf(which)) ?? ''))
    return {
      file,
      isReviewed,
      scope: this.args.scope,
      details: untilFulfilled(async () => {
        this.detailed.add(file)
        return parsePlan(await json())
      }),
      json,
      archive: once(async () => (await readers()).readPlanArchive(await readFile(file))),
      priorState: parsed('prior'),
      priorText: () => textOf('prior'),
      previousState: parsed('previous'),
      plannedValues: async () => (await readers()).readPlannedValues(await readFile(file)),
      render: () => show('-no-color'),
    }
  }

  async apply(plan: SavedPlan, options: ApplyOptions = {}): Promise<ApplyResult> {
    const operations = new Operations()
    const suppressed = new SuppressedProvisioners()
    const unknowns: string[] = []
    let isComplete = false
    let outputs: ApplyResult['outputs']
    const onEvent = (event: UiEvent) => {
      suppressed.observe(event)
      const work = workOf(event)
      if (work) {
        operations.observe(work)
        options.onWork?.(work)
      }
      const unknown = unknownIn(event)
      if (unknown) unknowns.push(unknown)
      // Start `show -json` now: recovery will need it, and the apply may run for a while yet.
      if (event.type === 'apply_errored') plan.details().catch(() => undefined)
      if (event.type === 'change_summary') isComplete = event.counts.operation !== 'plan'
      if (event.type === 'outputs' && isComplete) outputs = event.outputs
      if (!this.state.saveDump(event) && (options.isShown?.(event) ?? true)) this.onEvent(event)
    }
    const own = [...this.args.applying, ...this.variablesFor('apply'), plan.file]
    const result = await this.cli
      .stream(['apply', '-json', ...this.commonArguments, ...own], onEvent, {
        rejoins: options.rejoins,
        canBeCutOff: () => operations.areAllOf((type) => options.isSafeToCutOff?.(type) ?? false),
      })
      .finally(() => this.state.changed())
      .then((ended) => suppressed.hideIn(ended, this.sources.configuration))
    // After a clean apply of a plan that was never read, no plan follows, so skip `show -json`.
    const mayGoOn = result.errors.length > 0 || this.detailed.has(plan.file)
    const details = mayGoOn ? () => plan.details() : undefined
    // A reviewed plan whose apply never started may be stale, so its state is no baseline.
    if (!plan.isReviewed || operations.all[0]) this.state.applied(plan, operations.all, details)
    return { ...result, operations: operations.all, invoked: operations.invoked, unknowns, outputs }
  }

  /** Runs the test files in `only` or, if it is empty, those that the user's own arguments pick. */
  test(only: readonly string[], watch: (event: UiEvent) => void): Promise<Result> {
    const { variables, parallelism, other } = this.args
    const args = [
      ...['test', '-json', ...variables],
      ...(parallelism && this.limitsTestParallelism ? [`-parallelism=${parallelism}`] : []),
      ...only.map((file) => `-filter=${file}`),
      ...spell(other.filter(({ name }) => only.length === 0 || name !== 'filter')),
    ]
    const onEvent = (event: UiEvent) => {
      watch(event)
      this.onEvent(event)
    }
    return this.cli
      .stream(args, onEvent, { toleratesErrors: true })
      .then((ended) => new SuppressedProvisioners(true).hideIn(ended, this.sources.configuration))
  }

  /** The outputs as Terraform prints them, with sensitive values left out. */
  renderOutputs(): Promise<string> {
    return this.cli.read(['output', '-no-color', ...this.variablesFor('output')])
  }

  halveParallelism(): number {
    this.args.parallelism = Math.ceil((this.args.parallelism ?? DEFAULT_PARALLELISM) / 2)
    return this.args.parallelism
  }

  async outputs(): Promise<Record<string, Output>> {
    return parseOutputs(await this.cli.read(['output', '-json', ...this.variablesFor('output')]))
  }

  readonly schemas = untilFulfilled(async () => {
    const args = ['providers', 'schema', '-json', ...this.variablesFor('providers')]
    return parseSchemas(await this.cli.read(args))
  })

  readonly providerVersions = untilFulfilled(() => lockedVersions(this.cli.directory))

  private get commonArguments(): string[] {
    const { parallelism, locking } = this.args
    const limit = parallelism === undefined ? [] : [`-parallelism=${parallelism}`]
    return ['-input=false', ...limit, ...locking]
  }

  private variablesFor(command: string): string[] {
    const { variables } = this.args
    const mentions = (word: RegExp) => this.sources.rootMentions(word)
    return variables.length > 0 && needsVariables(command, this.cli.tool, mentions) ? variables : []
  }
}

/** A printed plan's listing, drift and diff. Empty if its text and file disagree on totals. */
async function toldBy({ diff, totals }: PrintedPlan, saved: SavedPlan, { errors }: Result) {
  if (errors.length > 0 || diff === undefined) return {}
  const { listing, drifted } = (await saved.archive())?.outline ?? {}
  if (listing && !isDeepStrictEqual(countsOf(listing), totals)) return {}
  return { listing, drifted, diff }
}
