// Asks Terragrunt about its units.
import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { uniq } from 'es-toolkit/array'
import { memoize } from 'es-toolkit/function'
import pLimit from 'p-limit'
import { z } from 'zod'
import type { Run } from '../runtime/runtime.js'
import { messageOf, UserError } from '../support/errors.js'
import { textAt, tryParseJson } from '../support/json.js'
import { findExecutable } from '../terraform/cli/tool.js'

export interface Unit {
  /** Its directory as seen from the working directory, as are the others. */
  name: string
  dependencies: string[]
  /** The other files that its configuration is made of. */
  files: string[]
}

const found = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    dependencies: z.array(z.string()).default([]),
    reading: z.array(z.string()).default([]),
  }),
)

/** They would undo the flags that tf-recover gives, or hide the log that it reads. */
const RESERVED =
  /^(TG|TERRAGRUNT)_(LOG_(FORMAT|CUSTOM_FORMAT|DISABLE)|TF_FORWARD_STDOUT|OUT_DIR|REPORT_(FILE|FORMAT)|WORKING_DIR|NO_AUTO_APPROVE|ALL|GRAPH)$/

const PATH = /\bpath\s*=\s*"([^"$]+)"/g
const ASKED_AT_ONCE = 4

export class Terragrunt {
  readonly file: string
  readonly env: NodeJS.ProcessEnv
  /** The working directory. */
  readonly base: string
  private readonly inTurn = pLimit(ASKED_AT_ONCE)

  constructor(private readonly run: Run) {
    const { tool, root, directory } = run.settings
    const { env } = run.runtime
    this.base = directory
    this.file = findExecutable(tool, root, env)
    this.env = {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !RESERVED.test(name))),
      TG_LOG_LEVEL: /^(debug|trace)$/.test(env.TG_LOG_LEVEL ?? '') ? env.TG_LOG_LEVEL : 'info',
      TG_NO_TIPS: 'true',
      TG_SUMMARY_DISABLE: 'true',
    }
  }

  /** Every unit or, with `filters`, those that they select. */
  async units(filters: readonly string[] = []): Promise<Unit[]> {
    const find = async () => {
      const answer = await this.must('find', '--json', '--dependencies', '--reading', ...filters)
      return found.parse(answer ?? [])
    }
    let all = await find()
    const mayGenerate = !this.run.settings.terragruntArgs.includes('--no-stack-generate')
    // The run would generate the units of a stack file too, but they are checked before that.
    if (filters.length === 0 && mayGenerate && all.some(({ type }) => type === 'stack')) {
      await this.must('stack', 'generate')
      all = await find()
    }
    return all
      .filter(({ type }) => type === 'unit')
      .map(({ path: name, dependencies, reading }) => ({ name, dependencies, files: reading }))
  }

  /** The text of a unit's configuration, its own file first. */
  sourceOf({ name, files }: Unit): string {
    return [path.join(name, 'terragrunt.hcl'), ...files]
      .map((file) => path.resolve(this.base, file))
      .filter((file) => file.endsWith('.hcl') && existsSync(file))
      .map((file) => readFileSync(file, 'utf8'))
      .join('\n')
  }

  /** The paths that their configurations spell out, as a `generate` block does. State is none. */
  generatedBy(units: readonly Unit[]): string[] {
    const paths = units.flatMap((unit) => [...this.sourceOf(unit).matchAll(PATH)])
    return uniq(paths.map(([, file = '']) => file)).filter((file) => !file.endsWith('.tfstate'))
  }

  /** A unit's configuration as Terragrunt works it out; undefined if it cannot. */
  render({ name }: Unit): Promise<unknown> {
    return this.ask(name, 'render', '--json').catch(() => undefined)
  }

  private async must(...args: string[]): Promise<unknown> {
    try {
      return await this.ask('.', ...args)
    } catch (error) {
      this.run.runtime.cancel.throwIfAborted()
      const said = textAt(error, 'stderr')?.trim() ?? messageOf(error)
      throw new UserError(
        `Terragrunt, which must be 1.0 or later, could not list its units: ${said}`,
      )
    }
  }

  /** A unit's outputs, asked for once however many depend on it. So it is for after the run. */
  readonly outputsOf = memoize((unit: string) => this.ask(unit, 'run', '--', 'output', '-json'))

  /** Resolves to the JSON that a command prints in a unit's directory. */
  private async ask(unit: string, ...args: string[]): Promise<unknown> {
    const { workspace: name } = this.run.settings
    const workspace = name !== undefined && args[0] === 'run' ? { TF_WORKSPACE: name } : {}
    const { stdout } = await this.inTurn(() =>
      promisify(execFile)(this.file, args, {
        cwd: path.resolve(this.base, unit),
        env: { ...this.env, ...workspace, TG_NON_INTERACTIVE: 'true', TG_NO_COLOR: 'true' },
        signal: this.run.runtime.cancel,
        maxBuffer: 1 << 28,
      }),
    )
    // A `run_cmd` or a hook may print before it.
    return tryParseJson(stdout.slice(stdout.search(/^[[{]/m)))
  }
}
