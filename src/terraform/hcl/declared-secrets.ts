import { isCredential, namesCredential } from '../../support/credentials.js'
import type { Configuration } from './configuration.js'
import { attributesOf } from './parser.js'
import { argumentOf, argumentsOf, walk, type Expression } from './references.js'

/** How a provider block starts: in JSON, and with a quoted or a bare label. */
const PROVIDER_BLOCK = /\bprovider(?:\s*"|[ \t]+\w)/

/** What the source marks as secret: its sensitive and ephemeral variables, and `sensitive()`. */
export function sensitiveExpressions(configuration: Configuration): Expression[] {
  return configuration.scopes.flatMap((scope) => {
    const module = configuration.module(scope)
    const variables = ['sensitive', 'ephemeral'].flatMap((marker) =>
      module
        .blocksNear(marker)
        .filter(({ type, attributes }) => type === 'variable' && attributes.get(marker) === 'true')
        .map(({ labels }) => `var.${labels[0] ?? ''}`),
    )
    const wrapped = module
      .blocksNear('sensitive(')
      .flatMap(attributesOf)
      .filter(([, expression]) => expression.includes('sensitive('))
      .flatMap(([, expression]) => configuration.inspect(expression).sensitive)
    return [...variables, ...wrapped].map((text) => ({ scope, text }))
  })
}

/**
 * The secrets that can be read without Terraform: the literals behind `sensitiveExpressions` and
 * behind providers' credentials. A plan that fails has no JSON to take them from.
 */
export function declaredSecrets(configuration: Configuration): string[] {
  const credentials = providerExpressions(configuration, namesCredential).flatMap((one) =>
    behind(configuration, [one]).literals.filter((text) => isCredential(one.argument, text)),
  )
  return [...behind(configuration, sensitiveExpressions(configuration)).literals, ...credentials]
}

/** The root variables whose values are, or go into, the `declaredSecrets`. */
export function secretVariables(configuration: Configuration): Set<string> {
  const credentials = providerExpressions(configuration, namesCredential)
  return behind(configuration, [...sensitiveExpressions(configuration), ...credentials]).variables
}

/** The paths that provider blocks may give for kubeconfigs, which hold credentials too. */
export function declaredKubeconfigs(configuration: Configuration): string[] {
  const isPath = (name: string) => /^config_paths?$/.test(name)
  return behind(configuration, providerExpressions(configuration, isPath)).literals
}

function providerExpressions(configuration: Configuration, isWanted: (name: string) => boolean) {
  return configuration.scopes.flatMap((scope) => {
    const blocks = configuration.module(scope).blocksNear(PROVIDER_BLOCK)
    const providers = blocks.filter(({ type }) => type === 'provider')
    return argumentsOf(scope, ...providers).filter(({ argument }) => isWanted(argument))
  })
}

/** The literals and root variables that expressions lead to, following variables and locals. */
function behind(configuration: Configuration, start: Expression[]) {
  const variables = new Set<string>()
  const { expressions } = walk(configuration, start, (target) => {
    const { kind, scope, name, names } = target
    if (names.length !== 2 || (kind !== 'var' && kind !== 'local')) return []
    // A variable's default is secret even if the module call overrides it.
    if (kind === 'local' || scope.length > 0)
      return [...target.value, ...argumentOf(scope, target.blocks[0], 'default')]
    variables.add(name)
    return configuration.valuesOf(name).map((text) => ({ scope, text }))
  })
  const facts = expressions.map(({ text }) => configuration.inspect(text))
  // In an expression with references, a literal is a key or a format string, not the secret.
  const literals = facts.flatMap((one) => (one.references.length === 0 ? one.literals : []))
  return { literals, variables }
}
