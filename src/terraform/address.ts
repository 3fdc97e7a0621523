import { UserError } from '../support/errors.js'

type InstanceKey = string | number

interface ModuleStep {
  name: string
  key?: InstanceKey
}

/** A module, or a resource in one, or one instance of either. */
export interface Address {
  modules: ModuleStep[]
  resource?: { mode: 'managed' | 'data'; type: string; name: string; key?: InstanceKey }
}

export class AddressError extends UserError {
  override name = 'AddressError'
}

const STEP = /([\p{ID_Start}_][\p{ID_Continue}-]*)(?:\[\s*(\d+|"(?:[^"\\]|\\.)*")\s*\])?(\.|$)/uy

export function parseAddress(text: string): Address {
  const address = tryParseAddress(text)
  if (address) return address
  /* eslint-disable no-restricted-syntax -- these are only examples */
  throw new AddressError(
    `"${text}" is not an address such as aws_instance.web, module.app.aws_instance.web[0] ` +
      'or aws_instance.web["blue"]',
  )
  /* eslint-enable no-restricted-syntax */
}

/** Undefined if the text is not an address. A diagnostic's `address` may name a provider. */
export function tryParseAddress(text: string): Address | undefined {
  const steps = readSteps(text)
  if (!steps) return undefined
  const modules: ModuleStep[] = []
  const isWord = (word: string) => steps[0]?.name === word && steps[0].key === undefined
  while (isWord('module') && steps[1]) {
    modules.push(steps[1])
    steps.splice(0, 2)
  }
  if (steps.length === 0 && modules.length > 0) return { modules }
  const mode = isWord('data') ? 'data' : 'managed'
  const [type, name, ...extra] = mode === 'data' ? steps.slice(1) : steps
  if (!type || !name || type.key !== undefined || extra.length > 0) return undefined
  return { modules, resource: { mode, type: type.name, ...name } }
}

/** The resource type in an address; empty if it has none. */
export function typeOf(address: string): string {
  return tryParseAddress(address)?.resource?.type ?? ''
}

function readSteps(text: string): ModuleStep[] | undefined {
  const steps: ModuleStep[] = []
  STEP.lastIndex = 0
  while (STEP.lastIndex < text.length) {
    const [, name, key] = STEP.exec(text) ?? []
    if (name === undefined) return undefined
    if (key === undefined) steps.push({ name })
    else steps.push({ name, key: key.startsWith('"') ? unquote(key) : Number(key) })
  }
  return text.endsWith('.') ? undefined : steps
}

export function formatAddress({ modules, resource }: Address): string {
  const index = (key?: InstanceKey) =>
    key === undefined ? '' : `[${typeof key === 'number' ? key : quote(key)}]`
  const parts = modules.map(({ name, key }) => `module.${name}${index(key)}`)
  if (resource?.mode === 'data') parts.push('data')
  if (resource) parts.push(resource.type, resource.name + index(resource.key))
  return parts.join('.')
}

/** The address of the block that declares an instance: the same address without instance keys. */
export function blockOf(address: string): string {
  const { modules, resource } = parseAddress(address)
  return formatAddress({
    modules: modules.map(({ name }) => ({ name })),
    resource: resource && { ...resource, key: undefined },
  })
}

/** Whether `outer` is `inner`, or a module or a resource that holds it, as for `-target`. */
export function contains(outer: string, inner: string): boolean {
  return inner.startsWith(outer) && ['', '.', '['].includes(inner.charAt(outer.length))
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' }

/** An HCL string literal that stands for exactly this text. */
export function quote(text: string): string {
  const escaped = text
    .replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (char) => {
      const short = Object.keys(ESCAPES).find((letter) => ESCAPES[letter] === char)
      if (short) return `\\${short}`
      const hex = (char.codePointAt(0) ?? 0).toString(16)
      return hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`
    })
    .replace(/([$%])\{/g, '$1$1{')
  return `"${escaped}"`
}

/** The text of an HCL string literal that has no interpolation. */
export function unquote(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/([$%])\1\{/g, '$1{')
    .replace(/\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/g, (whole, code: string) =>
      code.length > 1
        ? String.fromCodePoint(parseInt(code.slice(1), 16))
        : (ESCAPES[code] ?? whole),
    )
}

export interface KnownResource {
  address: string
  values: unknown
}

/**
 * The address of the innermost module instance (by `count` or `for_each`) around an address. Its
 * resources do not depend on those in other instances of that module.
 */
export function moduleInstanceOf(address: string): string {
  const { modules } = parseAddress(address)
  return formatAddress({
    modules: modules.slice(0, modules.findLastIndex(({ key }) => key !== undefined) + 1),
  })
}

/** Planned changes or state entries by their address, without those of deposed objects. */
export function currentByAddress<T extends { address: string; deposed?: unknown }>(
  all: readonly T[],
): Map<string, T> {
  return new Map(all.filter(({ deposed }) => !deposed).map((one) => [one.address, one]))
}
