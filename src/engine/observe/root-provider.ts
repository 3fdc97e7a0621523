import { parseAddress, unquote } from '../../terraform/address.js'
import type { Stack } from '../../terraform/stack.js'

/** The root module's name for a resource's provider. `isImplied` if it has no provider block. */
export async function rootProviderOf({ sources }: Stack, address: string) {
  const configuration = await sources.configuration()
  const reference = configuration.providerReference(address)
  const modules = parseAddress(address).modules.map(({ name }) => name)
  const { scope, block } = configuration.provider(modules, reference)
  if (scope.length > 0) throw new Error('its provider is configured inside a module')
  const alias = block?.attributes.get('alias')
  const [name = ''] = block?.labels ?? reference.split('.')
  return { name: alias === undefined ? name : `${name}.${unquote(alias)}`, isImplied: !block }
}
