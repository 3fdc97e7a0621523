import { compact } from 'es-toolkit/array'
import type { Configuration } from '../terraform/hcl/configuration.js'

/** Matches block headers by text, which also works in a file that does not parse. */
const HEAD = /^[ \t]*(resource|data|module)[ \t]+"?([\w-]+)"?(?:[ \t]+"?([\w-]+))?/gm

/** The resources and modules in the source, each as its own module refers to it. */
export function declaredAddresses(configuration: Configuration): string[] {
  return configuration.scopes
    .flatMap((scope) => configuration.module(scope).sources)
    .flatMap(({ text }) => [...text.matchAll(HEAD)])
    .map(([, kind, ...labels]) => compact([kind !== 'resource' && kind, ...labels]).join('.'))
}
