import { execFile } from 'node:child_process'
import path from 'node:path'
import gte from 'semver/functions/gte.js'
import which from 'which'
import { input } from '../../messages/inputs.js'
import { UserError } from '../../support/errors.js'
import { withoutCliArgs } from '../arguments/flags.js'

/** A version manager may first download the engine. */
const BANNER_TIMEOUT_MS = 5 * 60_000

/** The Terraform or OpenTofu executable. */
export interface Tool {
  file: string
  name: 'terraform' | 'tofu'
  /** Without any pre-release suffix. */
  version: string
}

export function isAtLeast(tool: Pick<Tool, 'version'>, version: string): boolean {
  return gte(tool.version, version)
}

/** Finds the executable that the `tool` input means. A path in it is relative to `root`. */
export async function findTool(
  wanted: string,
  root: string,
  env: NodeJS.ProcessEnv,
): Promise<Tool> {
  const file = findExecutable(wanted, root, env)
  const banner = await readBanner(file, root, env)
  const [, product, version] = /^(Terraform|OpenTofu) v(\d+\.\d+\.\d+)/m.exec(banner) ?? []
  if (version === undefined) {
    const said = banner.trim().split('\n')[0] || 'nothing'
    throw new UserError(
      `${input('tool')} is ${file}, which is not Terraform or OpenTofu. It said: ${said}`,
    )
  }
  return { file, name: product === 'OpenTofu' ? 'tofu' : 'terraform', version }
}

export function findExecutable(wanted: string, root: string, env: NodeJS.ProcessEnv): string {
  const isPath = /[\\/]/.test(wanted)
  const names = wanted === 'auto' ? ['terraform', 'tofu'] : [wanted]
  const find = (name: string) => which.sync(name, { path: env.PATH ?? '', nothrow: true })
  const found = names.map((name) => find(isPath ? path.resolve(root, name) : name)).find(Boolean)
  if (!found) {
    throw new UserError(
      isPath
        ? `${input('tool')} is ${wanted}, but there is no executable file there.`
        : `There is no ${names.join(' or ')} on PATH. Install it first, for example with ` +
            `hashicorp/setup-terraform or opentofu/setup-opentofu, or set ${input('tool')} to its path.`,
    )
  }
  // Prefer the real binary: setup actions' wrappers buffer output, hide exit 2 and drop signals.
  const file = path.resolve(found)
  return find(`${file}-bin`) ?? file
}

/** Runs `version`. The process starts synchronously, so a caller can load other code meanwhile. */
function readBanner(file: string, cwd: string, env: NodeJS.ProcessEnv): Promise<string> {
  // `init` waits for this, which would spend a third of its CPU time on Go's garbage collector.
  const bare = { ...withoutCliArgs(env), CHECKPOINT_DISABLE: '1', GOGC: 'off' }
  const options = { cwd, env: bare, timeout: BANNER_TIMEOUT_MS }
  return new Promise((resolve, reject) => {
    const child = execFile(file, ['version'], options, (error, stdout, stderr) => {
      if (!error || typeof error.code === 'number') resolve(stdout + stderr)
      else
        reject(
          new UserError(`${input('tool')} is ${file}, which could not be run: ${error.message}`),
        )
    })
    child.stdin?.destroy()
  })
}

/** Warnings about what does not work with this Terraform version or OS. Throws if nothing does. */
export function supportLimits(tool: Tool): string[] {
  if (!isAtLeast(tool, '1.0.0')) {
    throw new UserError(
      `Terraform ${tool.version} is too old: plan, apply and destroy need Terraform 1.0 or later, ` +
        `or OpenTofu. ${input('command', 'run')} and "tf-recover explain" read the output of any version.`,
    )
  }
  const limits = []
  if (!isAtLeast(tool, '1.5.0')) {
    limits.push(
      `Terraform ${tool.version} has no import blocks, so an import cannot be previewed, and none ` +
        'is made: the run stops and gives the command. Terraform 1.5 and later are supported in full.',
    )
  }
  if (process.platform === 'win32') {
    limits.push(
      'Windows is not supported: a cancellation or timeout cannot interrupt Terraform ' +
        'gracefully there, and may lose state.',
    )
  }
  return limits
}
