import { attachProvider } from './plugin/attach.js'
import { createStack } from './stack.js'

/**
 * Gives a `createStack` for the real provider `name`, whose block holds `settings` and the empty
 * `blocks`. Its stacks get `env`, and share one running provider. It takes these options too:
 *
 * - `attached: false` has Terraform start the provider itself, with its whole schema.
 * - `logged`: whether Terraform gets the log of the attached provider.
 * - `connection`: arguments to add to the provider block, or `false` for no block.
 * - `types`: resource and data types to offer besides those that its files name.
 */
export async function providerStacks(provider) {
  const { name, version, settings, blocks = [], env, types: always = [] } = provider
  // Google's provider logs its requests only if it has this variable itself.
  const shared = await attachProvider(name, version, {
    ...env,
    ...(provider.logged && { TF_LOG: 'DEBUG' }),
  })
  return ({
    files = {},
    attached = true,
    logged = provider.logged,
    connection,
    types = [],
    ...options
  } = {}) => {
    const stack = createStack({
      ...options,
      provider: null,
      env: { ...env, ...(attached && (logged ? shared.loggedEnv : shared.env)), ...options.env },
    })
    const { write } = stack
    stack.write = (texts) => {
      shared.offerTypesIn(Object.values(texts).join('\n'))
      write(texts)
    }
    shared.offerTypesIn([...always, ...types].join(' '))
    const block =
      connection === false ? '' : providerBlock(name, { ...settings, ...connection }, blocks)
    stack.write({ 'versions.tf': requirement(name, version) + block, ...files })
    return stack
  }
}

function requirement(name, version) {
  const pin = `${name} = { source = "hashicorp/${name}", version = "${version}" }`
  return `terraform {\n  required_providers {\n    ${pin}\n  }\n}\n`
}

function providerBlock(name, settings, blocks) {
  const lines = Object.entries(settings).map(
    ([key, value]) => `  ${key} = ${JSON.stringify(value)}\n`,
  )
  lines.push(...blocks.map((block) => `  ${block} {}\n`))
  return `\nprovider "${name}" {\n${lines.join('')}}\n`
}
