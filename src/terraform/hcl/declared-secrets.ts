import { isCredential, namesCredential } from '../../support/credentials.js'
import type { Configuration, Scope } from './configuration.js'
import type { Block } from './parser.js'

/** How a provider block starts: in JSON, and with a quoted or a bare label. */
const PROVIDER_BLOCK = /\bprovider(?:\s*"|[ \t]+\w)/

export interface ScopedExpression {
  scope: Scope
  expression: string
}

/** What the source marks as secret: its sensitive and ephemeral variables, and `sensitive()`. */
export function sensitiveExpressions(configuration: Configuration): ScopedExpression[] {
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
      .flatMap(([, expression]) => configuration.hcl.inspect(expression).sensitive)
    return [...variables, ...wrapped].map((expression) => ({ scope, expression }))
  })
}

/**
 * The secrets that can be read without Terraform: the literals behind `sensitiveExpressions` and
 * behind providers' credentials. A plan that fails has no JSON to take them from.
 */
export function declaredSecrets(configuration: Configuration): string[] {
  const credentials = providerExpressions(configuration, namesCredential).flatMap((argument) =>
    behind(configuration, [argument]).literals.filter((text) => isCredential(argument.name, text)),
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

function providerExpressions(
  configuration: Configuration,
  isWanted: (argument: string) => boolean,
): (ScopedExpression & { name: string })[] {
  return configuration.scopes.flatMap((scope) =>
    configuration
      .module(scope)
      .blocksNear(PROVIDER_BLOCK)
      .filter(({ type }) => type === 'provider')
      .flatMap(attributesOf)
      .flatMap(([name, expression]) => (isWanted(name) ? { scope, expression, name } : [])),
  )
}

/** The literals and root variables that expressions are, or lead to through variables and locals. */
function behind(configuration: Configuration, expressions: ScopedExpression[]) {
  const found = { literals: [] as string[], variables: new Set<string>() }
  const seen = new Set<string>()

  const collect = (scope: Scope, expression: string | undefined): void => {
    const key = `${scope.join('.')} ${expression ?? ''}`
    if (expression === undefined || seen.has(key)) return
    seen.add(key)
    const { literals, references } = configuration.hcl.inspect(expression)
    // Beside references, literals are the keys and formats that pick a secret, not the secret.
    if (references.length === 0) found.literals.push(...literals)
    for (const { steps } of references) {
      const [root, name, attribute] = steps.map((step) => step.name)
      if (name === undefined || attribute !== undefined) continue
      if (root === 'var') collectVariable(scope, name)
      if (root === 'local') collect(scope, configuration.module(scope).local(name))
    }
  }

  const collectVariable = (scope: Scope, name: string): void => {
    if (scope.length === 0) found.variables.add(name)
    if (scope.length === 0) configuration.valuesOf(name).forEach((given) => collect([], given))
    else collect(scope.slice(0, -1), configuration.callOf(scope)?.attributes.get(name))
    collect(scope, configuration.module(scope).block('variable', name)?.attributes.get('default'))
  }

  for (const { scope, expression } of expressions) collect(scope, expression)
  return found
}

/** Those of its nested blocks too. */
export function attributesOf({ attributes, blocks }: Block): [string, string][] {
  return [...attributes, ...blocks.flatMap(attributesOf)]
}
