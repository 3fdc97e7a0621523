import { attachProvider } from './plugin/attach.js'
import { createStack } from './stack.js'

/**
 * Gives a `createStack` for the real provider `name`, whose block holds `settings`. Its stacks get
 * `env`, and share one running provider. It takes these options too:
 *
 * - `attached: false` has Terraform start the provider itself, with its whole schema.
 * - `connection`: arguments to add to the provider block, or `false` for no block.
 * - `types`: resource and data types to offer besides those that its files name.
 */
export async function providerStacks({ name, version, settings, env, types: always = [] }) {
  const shared = await attachProvider(name, version, env)
  return ({ files = {}, attached = true, connection, types = [], ...options } = {}) => {
    const stack = createStack({
      ...options,
      provider: null,
      env: { ...env, ...(attached && shared.env), ...options.env },
    })
    const { write } = stack
    stack.write = (texts) => {
      shared.offerTypesIn(Object.values(texts).join('\n'))
      write(texts)
    }
    shared.offerTypesIn([...always, ...types].join(' '))
    const block = connection === false ? '' : providerBlock(name, { ...settings, ...connection })
    stack.write({ 'versions.tf': requirement(name, version) + block, ...files })
    return stack
  }
}

function requirement(name, version) {
  const pin = `${name} = { source = "hashicorp/${name}", version = "${version}" }`
  return `terraform {\n  required_providers {\n    ${pin}\n  }\n}\n`
}

function providerBlock(name, settings) {
  const lines = Object.entries(settings).map(
    ([key, value]) => `  ${key} = ${JSON.stringify(value)}\n`,
  )
  return `\nprovider "${name}" {\n${lines.join('')}}\n`
}
