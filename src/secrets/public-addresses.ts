import { matchesOf, type Span } from '../support/decodings.js'
import { tryParseAddress, typeOf } from '../terraform/address.js'

const NAME = String.raw`[\p{ID_Start}_][\p{ID_Continue}-]{0,255}`
/** A key's quotes are escaped where the address is itself quoted. */
const KEY = String.raw`\[(?:\d+|"(?:[^"\\\n]|\\.){0,500}"|\\"[^"\n]{0,500}")\]`
const STEP = new RegExp(`(${NAME})(${KEY})?`, 'gu')
const STEPS = new RegExp(
  String.raw`(?<![\p{ID_Continue}])${NAME}(?:${KEY})?(?:\.${NAME}(?:${KEY})?){0,63}`,
  'gu',
)

/** What Terraform says after an address, in a diff's headings and in progress lines. */
const SAID_OF_ADDRESS = new RegExp(
  String.raw`(?:\x1b\[\d+m)* (?:will (?:be|no longer)|must be|is tainted|has (?:changed|moved|been)|\((?:deposed object|\w+-exec\)))|` +
    String.raw`: (?:Still |Creat|Modif|Destr|Read|Refresh|Import|Prepar|Provision|Open|Clos|Drift|Plan to|\(\w+-exec\))`,
  'y',
)

/** The heads of blocks, and Terraform's own commands and files. */
const OWN_WORDS = new RegExp(
  [
    `\\b(?:resource|data|ephemeral|action) "[a-z][\\w-]*" "${NAME}"`,
    `\\bin module "${NAME}"|\\bmodule "${NAME}" \\{`,
    String.raw`\b(?:terraform|tofu) (?:-chdir|init|plan|apply|destroy|import|untaint|state|force-unlock|validate|providers)\b`,
    String.raw`\bterraform\.(?:tfvars|tfstate|lock\.hcl|io)\b`,
  ].join('|'),
  'gu',
)

/**
 * Finds addresses in a text. An address is never sensitive, so it is not redacted even if a secret
 * matches a part of it. Looking like one is not enough (`db_user.hunter2` does): an address must be
 * known, or appear where Terraform prints one.
 */
export class PublicAddresses {
  private readonly addresses = new Set<string>()
  /** Each pair of adjacent steps, such as `module.app`, with and without the second's key. */
  private readonly pairs = new Set<string>()
  private readonly types = new Set<string>()

  add(address: string): void {
    if (this.addresses.has(address)) return
    this.addresses.add(address)
    for (const { bare, keyed } of pairsOf(address)) this.pairs.add(bare).add(keyed)
    const type = typeOf(address)
    if (type.includes('_')) this.types.add(type)
  }

  list(): string[] {
    return [...this.addresses]
  }

  /** Whether `text` is a part of a known address. */
  include(text: string): boolean {
    return this.list().some((address) => address.includes(text))
  }

  find(text: string): Span[] {
    const spans = matchesOf(OWN_WORDS, text).map(spanOf)
    for (const match of matchesOf(STEPS, text)) {
      const { 0: steps, index } = match
      if (this.types.has(steps)) spans.push(spanOf(match))
      if (!steps.includes('.')) continue
      SAID_OF_ADDRESS.lastIndex = index + steps.length
      if (this.addresses.has(steps) || (SAID_OF_ADDRESS.test(text) && tryParseAddress(steps))) {
        spans.push(spanOf(match))
        continue
      }
      for (const { start, bare, keyed } of pairsOf(steps)) {
        const known = [keyed, bare].find((pair) => this.pairs.has(pair.replaceAll('\\"', '"')))
        if (known) spans.push([index + start, index + start + known.length])
      }
    }
    return spans
  }
}

function pairsOf(address: string): { start: number; bare: string; keyed: string }[] {
  const steps = matchesOf(STEP, address)
  return steps.slice(1).map(({ 0: step, 1: name = '', index }, before) => {
    const start = steps[before]?.index ?? 0
    const upTo = (length: number) => address.slice(start, index + length)
    return { start, bare: upTo(name.length), keyed: upTo(step.length) }
  })
}

function spanOf({ 0: text, index }: RegExpExecArray): Span {
  return [index, index + text.length]
}
