import { Scratch } from '../../support/scratch.js'
import { spell, withoutCliArgs } from '../../terraform/cli/flags.js'
import { onceOnlyFile, withCopies } from '../../terraform/cli/read-once.js'
import type { ApplyCall } from './call.js'
import type { Request } from './pass-through.js'

/**
 * The same call with copies of its pipes, which the engine may read before it hands the call over to
 * Terraform. They last until this process ends.
 */
export async function withFilesRead(
  request: Request,
  call: ApplyCall,
): Promise<{ request: Request; call: ApplyCall }> {
  const { command, chdir, planFile } = call
  const directory = chdir ?? '.'
  if (!call.flags.some((flag) => onceOnlyFile(flag, directory))) return { request, call }
  const { cancel, env } = request
  const flags = await withCopies(call.flags, { directory, scratch: Scratch.create(), cancel })
  const args = [
    ...(chdir === undefined ? [] : [`-chdir=${chdir}`]),
    ...[command, '-no-color', ...spell(flags)],
    ...(planFile === undefined ? [] : [planFile]),
  ]
  return { request: { ...request, args, env: withoutCliArgs(env) }, call: { ...call, flags } }
}
