// Runs `output`, and registers sensitive values, which lose that mark when passed to other stacks.
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { decodeText } from '../../support/encoding.js'
import { unlessThrown, UserError } from '../../support/errors.js'
import { scalarsOf, tryParseJson } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import { readPlanArchive } from '../../terraform/plan/archive.js'
import { ask, passThrough } from './pass-through.js'
import type { CallRequest } from './request.js'

export async function serveOutputs(request: CallRequest): Promise<number> {
  const { exit, stdout } = await passThrough(request)
  // `-raw` does not say whether the value is sensitive, so ask again with `-json`.
  const isRaw = exit === 0 && request.args.includes('-raw')
  request.relay.handOutputs(isRaw ? await ask(request, 'output', '-json').catch(() => '') : stdout)
  return exit
}

/** Throws if a unit's saved plan was made with a dependency's mock or outdated output. */
export function requireCurrentInputs(
  { call, directory, env, relay }: CallRequest,
  unit: string,
): void {
  const [file] = call.operands
  const content = file && unlessThrown(() => readFileSync(path.resolve(directory, file)))
  const archive = content ? readPlanArchive(content) : undefined
  const variables = [...(archive?.variables ?? [])].flatMap(([name, then]) => {
    const text = env[`TF_VAR_${name}`]
    if (text === undefined || text === then) return []
    // Terragrunt escapes what HCL would take for a template.
    const now = scalarsOf(tryParseJson(text.replaceAll('$${', '${')) ?? text)
    if (isDeepStrictEqual(now.toSorted(), scalarsOf(then).toSorted())) return []
    const isHandedOn = [...relay.outputs].some((one) => now.some((part) => part.includes(one)))
    return isHandedOn ? `var.${name}` : []
  })
  // Terragrunt has generated its files again for this call, with the outputs as they are now.
  const files = (archive?.modules.get('') ?? []).flatMap(({ file: name, text: then }) => {
    const now = unlessThrown(() => decodeText(readFileSync(path.resolve(directory, name)))) ?? then
    const isNew = (output: string) => now.includes(output) && !then.includes(output)
    return now !== then && [...relay.outputs].some(isNew) ? name : []
  })
  const outdated = [...variables, ...files]
  if (outdated.length === 0) return
  throw new UserError(
    `The saved plan of ${unit} was made with a mock or an old output for ${listSome(outdated)}, ` +
      'so it was not applied. Plan again, now that its dependencies are applied.',
  )
}
