// Terragrunt gives the credentials from `--auth-provider-cmd` to hooks and to `run_cmd`, which may
// print them before Terraform is ever called. So that command runs in a wrapper that saves its output,
// and the run reads what is saved before it shows any more of the log.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import { splitFlag } from '../settings/terragrunt.js'
import { writeScript } from '../suite/shim/process.js'
import { isCredential } from '../support/credentials.js'
import { childrenOf, tryParseJson } from '../support/json.js'
import { DISTINCTIVE } from '../support/redactor.js'
import { shellWord } from '../support/text.js'

const FLAG = 'auth-provider-cmd'
/**
 * As `NAME=VALUE`. A role or a subscription is a part of objects' IDs, which advice must be able
 * to quote.
 */
const IDENTITY = /^\w+=arn:|^\w+_id=[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i

/**
 * Terragrunt's arguments with the wrapper, and a function that gives the credentials saved since
 * its last call.
 */
export function wrapAuthCommand(
  given: string[],
  env: NodeJS.ProcessEnv,
  exchange: string,
): { args: string[]; newCredentials: () => string[] } {
  const fromEnv = env.TG_AUTH_PROVIDER_CMD || env.TERRAGRUNT_AUTH_PROVIDER_CMD
  const { rest, values } = splitFlag(given, FLAG)
  const command = values.at(-1) ?? fromEnv
  if (!command) return { args: given, newCredentials: () => [] }
  const [wrapper, folder] = [path.join(exchange, FLAG), path.join(exchange, 'auth')]
  mkdirSync(folder, { mode: 0o700 })
  writeScript(wrapper, [
    'tf_recover_output=$("$@")',
    'tf_recover_code=$?',
    `tf_recover_file=${shellWord(folder)}/$$`,
    'printf %s "$tf_recover_output" >"$tf_recover_file" || exit 1',
    'mv "$tf_recover_file" "$tf_recover_file.json" || exit 1',
    'printf %s "$tf_recover_output"',
    'exit $tf_recover_code',
  ])
  const take = (name: string) => {
    const output = readFileSync(path.join(folder, name), 'utf8')
    rmSync(path.join(folder, name))
    return credentialsIn(output)
  }
  return {
    args: [...rest, `--${FLAG}=${shellWord(wrapper)} ${command}`],
    newCredentials: () =>
      readdirSync(folder)
        .filter((name) => name.endsWith('.json'))
        .flatMap(take),
  }
}

/** A value is secret if its name says so or, whatever its name, if it is more than plain words. */
export function credentialsIn(output: string): string[] {
  const parsed = tryParseJson(output)
  // Terragrunt may quote output that it cannot use.
  if (parsed === undefined) return output.trim() ? [output.trim()] : []
  const under = ([key, value]: [string | number, unknown]): string[] => {
    if (typeof value !== 'string') return childrenOf(value).flatMap(under)
    const names = [String(key), ...(IDENTITY.test(`${key}=${value}`) ? [] : ['credential_output'])]
    const isSecret = value.length >= DISTINCTIVE && names.some((name) => isCredential(name, value))
    return isSecret ? [value] : []
  }
  return childrenOf(parsed).flatMap(under)
}
