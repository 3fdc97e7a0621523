// Reads Terragrunt's decisions from its debug log. Asking it would evaluate each configuration
// again, with its `run_cmd`s and hooks. These lines are worded alike in 1.0 and 1.1.
import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { memoize } from 'es-toolkit/function'
import { configOf, inRepository, repositoryOf, stackName } from '../suite/exchange/place.js'
import { MOCK_WARNING } from '../suite/warnings.js'
import { realPathOf } from '../support/directory.js'
import { cached } from '../support/lazy.js'

export interface Unit {
  /** Its directory as seen from the working directory. */
  name: string
  isExcluded: boolean
  /** The units that are applied before it. */
  dependencies: string[]
}

/** A `dependency` block in `file` has read the outputs of `target`. */
export interface Read {
  /** The unit that was being evaluated. It is not reliable for a file from `read_terragrunt_config`. */
  by: string
  file: string
  target: string
  /** Terragrunt used `mock_outputs` instead. */
  isMocked: boolean
}

const QUEUED = /^ *=> Unit (.+) \(excluded: (true|false), .*dependencies: \[(.*)\]\)$/gm
const UNREAD = /^Failed to read outputs from (.+?) referenced in (.+?) as .+ fallback to mock/s

export class TerragruntFacts {
  /** Undefined until Terragrunt has picked its units. */
  queue: Unit[] | undefined
  readonly reads: Read[] = []
  /** By unit, the outputs that Terragrunt last read. */
  readonly outputs = new Map<string, Record<string, unknown>>()
  /** The units that `no_run` has left out once they had started. */
  readonly notRun = new Set<string>()
  private readonly base: string
  /** By the directory that Terraform runs in, its unit. */
  private readonly copies = new Map<string, string>()
  private readonly generated = new Map<string, Set<string>>()
  private readonly files = new Map<string, Set<string>>()
  /** Terragrunt caches version checks by this key, so only the first unit with a key logs its engine. */
  private readonly versionKeys = new Map<string | undefined, string>()
  private readonly engines = new Map<string | undefined, string>()

  constructor(
    private readonly directory: string,
    private readonly on: {
      queued(units: Unit[]): void
      outputs(unit: string, json: string, file: string): Record<string, unknown>
    },
  ) {
    this.base = realpathSync(directory)
  }

  /** With a Git filter, Terragrunt names units from the repository's root. It calls `.` by its folder. */
  readonly nameOf = memoize((given: string): string => {
    const { directory: base } = this
    const file = inRepository(given, base)
    const places = [base, repositoryOf(base)].map((one) => path.resolve(one, file))
    const own = given === path.basename(base) ? base : undefined
    const isBelow = (one: string) => one.startsWith(`${base}/`) || one === base
    const home = places.find((one) => configOf(one, base)) ?? places.find(existsSync) ?? own
    return stackName(path.resolve(base, home ?? places.findLast(isBelow) ?? given), base)
  })

  /** The unit that a configuration file belongs to. */
  unitOf(file: string): string {
    return this.nameOf(path.dirname(this.pathOf(file)))
  }

  unitIn(directory: string): string | undefined {
    return this.copies.get(directory)
  }

  /** The files that `generate` blocks have written, as seen from the directory that Terraform runs in. */
  generatedFor(unit: string, directory: string): string[] {
    return [...(this.generated.get(unit) ?? [])].map((file) => path.relative(directory, file))
  }

  /** The unit's own configuration file, and those that it includes. */
  filesOf(unit: string): string[] {
    return [...(this.files.get(unit) ?? [])]
  }

  /** The engine whose version Terragrunt checked for the unit: its `terraform_binary`, or the default. */
  engineOf(unit: string): string | undefined {
    return this.engines.get(this.versionKeys.get(unit))
  }

  /** `unit` is the one that the line is logged for. */
  learn(message: string, unit: string | undefined): void {
    for (const [pattern, take] of this.lines) {
      const [, ...parts] = pattern.exec(message) ?? []
      if (parts.length > 0) take(parts, unit ?? '.')
    }
  }

  private readonly lines: [RegExp, (parts: string[], unit: string) => void][] = [
    [/^Stack at .*:\n([^]*)/, ([list = '']) => this.enqueue(list)],
    [
      /^using cache key for version files: (.+)/,
      ([key = ''], unit) => this.versionKeys.set(unit, key),
    ],
    [/^Running command: (.+) -version$/, ([file = ''], unit) => this.addEngine(unit, file)],
    [/^Reading Terragrunt config file at (.+)/, ([file = ''], unit) => this.addOwnFile(unit, file)],
    [/^Included config (.+) has strategy /, ([file = ''], unit) => this.addFile(unit, file)],
    [
      /^Setting working directory to (.+)/,
      ([to = ''], unit) => this.copies.set(this.real(to), unit),
    ],
    [
      /^Generated file (.+)\.$/,
      ([file = ''], unit) => setOf(this.generated, unit).add(this.real(file)),
    ],
    [
      /^Getting output of dependency (.+?) for config (.+)/,
      (files, unit) => this.addRead(unit, files, false),
    ],
    [MOCK_WARNING, (files, unit) => this.addRead(unit, files, true)],
    [UNREAD, (files, unit) => this.addRead(unit, files, true)],
    [
      /^Retrieved output from (.+?) as json: (\{.*\})/s,
      ([file = '', json = '']) => this.addOutputs(file, json),
    ],
    [/^Early exit in terragrunt unit (.+) due to exclude/, (_, unit) => this.notRun.add(unit)],
  ]

  private enqueue(list: string): void {
    this.queue = [...list.matchAll(QUEUED)].map(([, name = '', excluded, dependencies = '']) => ({
      name: this.nameOf(name),
      isExcluded: excluded === 'true',
      dependencies: dependencies.split(', ').flatMap((one) => (one ? this.nameOf(one) : [])),
    }))
    this.on.queued(this.queue)
  }

  /** A `run_cmd` may also run `-version`. The first such command after a new key is Terragrunt's own. */
  private addEngine(unit: string, file: string): void {
    const key = this.versionKeys.get(unit)
    if (key !== undefined && !this.engines.has(key)) this.engines.set(key, file)
  }

  /** Terragrunt logs the same line for each dependency's file, which is not the unit's own. */
  private addOwnFile(unit: string, file: string): void {
    if (this.unitOf(file) !== unit) return
    this.addFile(unit, file)
    const automatic = path.join(path.dirname(this.pathOf(file)), 'terragrunt.autoinclude.hcl')
    if (existsSync(automatic)) this.addFile(unit, automatic)
  }

  private addFile(unit: string, file: string): void {
    setOf(this.files, unit).add(this.pathOf(file))
  }

  private addRead(by: string, [target = '', file = '']: string[], isMocked: boolean): void {
    // During discovery Terragrunt mocks every output. It evaluates each unit again when it runs it.
    if (!this.queue) return
    this.reads.push({ by, file: this.pathOf(file), target: this.unitOf(target), isMocked })
  }

  private addOutputs(file: string, json: string): void {
    const unit = this.unitOf(file)
    this.outputs.set(unit, this.on.outputs(unit, json, this.pathOf(file)))
  }

  private pathOf(file: string): string {
    return path.resolve(this.base, file)
  }

  private real(file: string): string {
    return realPathOf(this.pathOf(file))
  }
}

function setOf(sets: Map<string, Set<string>>, unit: string): Set<string> {
  return cached(sets, unit, () => new Set())
}
