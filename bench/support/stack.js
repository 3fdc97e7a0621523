// The lab's stacks, without the short cuts that speed up its tests.
import fs from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { FOR_SPEED } from '../../test/lab/environment.js'
import { createStack, PROVIDER, temporaryFolder } from '../../test/lab/index.js'
import { findProviderBinary } from '../../test/lab/install.js'
import { PLATFORM } from '../../test/lab/tools.js'

const mirrors = new Map()

/** A stack in which Terraform runs as it does for users. */
export function createPlainStack({ name = 'kubernetes', provider = PROVIDER.latest, files }) {
  return withoutTuning(createStack({ provider, files, env: withWholeProvider(name, provider) }))
}

/** The environment in which `init` installs a provider's real binary. */
export function withWholeProvider(name, version) {
  const key = `${name} ${version}`
  if (!mirrors.has(key)) mirrors.set(key, createMirror(name, version))
  return { TF_CLI_CONFIG_FILE: mirrors.get(key) }
}

/** Gives the stack's Terraform its default garbage collection, threads and plugin TLS, and Node no cache. */
export function withoutTuning(stack) {
  for (const name of Object.keys(FOR_SPEED)) delete stack.env[name]
  return stack
}

/**
 * A mirror that holds the provider's whole binary, which Terraform hashes on every command, and not
 * the lab's launcher. Returns the CLI configuration that names it.
 */
function createMirror(name, version) {
  const mirror = temporaryFolder()
  const binary = findProviderBinary({ name: `terraform-provider-${name}`, version })
  const provider = join(mirror, 'registry.terraform.io/hashicorp', name)
  const copy = join(provider, version, PLATFORM, basename(binary))
  fs.mkdirSync(dirname(copy), { recursive: true })
  fs.copyFileSync(binary, copy)

  const file = join(mirror, 'bench.tfrc')
  const source = `filesystem_mirror { path = ${JSON.stringify(mirror)} }`
  fs.writeFileSync(file, `provider_installation {\n  ${source}\n}\n`)
  return file
}
