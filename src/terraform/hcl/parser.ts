import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { uniq } from 'es-toolkit/array'
import type { Node, Parser } from 'web-tree-sitter'
import { once } from '../../support/lazy.js'
import { unquote } from '../address.js'
import { heredocToString } from './template.js'

export interface Block {
  type: string
  labels: string[]
  /** Each attribute's expression, as source text on one line. */
  attributes: Map<string, string>
  blocks: Block[]
  line: number
}

/** A block's attributes, including those of its nested blocks. */
export function attributesOf({ attributes, blocks }: Block): [string, string][] {
  return [...attributes, ...blocks.flatMap(attributesOf)]
}

/** The names of a resource's arguments and nested blocks, and of its meta-arguments. */
export function writtenIn(block: Block | undefined): string[] {
  const nested = (block?.blocks ?? []).map(({ type, labels }) =>
    type === 'dynamic' ? (labels[0] ?? type) : type,
  )
  return uniq([...(block?.attributes.keys() ?? []), ...nested])
}

/** A traversal such as `data.aws_eks_cluster.this.endpoint`, up to its first index. */
export interface Reference {
  start: number
  /** Each name, with the offset at which it ends. */
  steps: { name: string; end: number }[]
}

export const FILE_FUNCTION =
  '(?:templatefile|file(?:exists|set|md5|sha1|sha256|sha512|base64(?:sha256|sha512)?)?)'
const READS_FILES = new RegExp(`^${FILE_FUNCTION}$`)

/** A prefix that turns an expression into a file that can be parsed. */
const ASSIGNMENT = 'x = '

/** Reads HCL. It is tolerant: Terraform has already reported whatever is not valid. */
export class Hcl {
  constructor(private readonly parser: Parser) {}

  /** A file's contents, as a block with no type. */
  parse(source: string): Block {
    return this.withTree(source.replaceAll('\r\n', '\n'), toBlock)
  }

  inspect(expression: string) {
    return this.withTree(`${ASSIGNMENT}${expression}\n`, factsOf)
  }

  private withTree<T>(source: string, read: (root: Node) => T): T {
    const tree = this.parser.parse(source)
    if (!tree) throw new Error('The HCL parser gave no result.')
    try {
      return read(tree.rootNode)
    } finally {
      tree.delete()
    }
  }
}

export const loadHcl = once(async (): Promise<Hcl> => {
  const { Language, Parser } = await import('web-tree-sitter')
  await Parser.init({ wasmBinary: readWasm('web-tree-sitter', 'web-tree-sitter') })
  const grammar = readWasm('@tree-sitter-grammars/tree-sitter-hcl', 'tree-sitter-hcl')
  return new Hcl(new Parser().setLanguage(await Language.load(grammar)))
})

/** Reads a WebAssembly file from beside the bundle or, when run from source, from its package. */
function readWasm(packageName: string, name: string): Buffer {
  const file = [name, 'wasm'].join('.')
  const bundled = path.join(path.dirname(fileURLToPath(import.meta.url)), file)
  if (existsSync(bundled)) return readFileSync(bundled)
  return readFileSync(createRequire(bundled).resolve([packageName, file].join('/')))
}

function childOf(node: Node, type: string): Node | undefined {
  return node.children.find((child) => child.type === type)
}

function factsOf(root: Node) {
  const variables = root.descendantsOfType('variable_expr')
  const literals = root.descendantsOfType(['string_lit', 'numeric_lit'])
  const calls = root.descendantsOfType('function_call').map((call) => {
    return { name: call.firstChild?.text ?? '', list: childOf(call, 'function_arguments') }
  })
  return {
    references: variables.filter((node) => !isObjectKey(node)).map(toReference),
    /** The string and number literals in the expression, other than object keys. */
    literals: literals.filter((node) => !isObjectKey(node.parent ?? node)).map(textOf),
    /** The arguments of calls to `sensitive`. */
    sensitive: calls.flatMap(({ name, list }) => (name === 'sensitive' && list ? list.text : [])),
    /** The calls that read files, with the arguments that make up the path. */
    files: calls.flatMap(({ name, list }) => {
      if (!READS_FILES.test(name)) return []
      const given = (list?.children ?? []).filter(({ type }) => type === 'expression')
      return { name, path: given.slice(0, name === 'fileset' ? 2 : 1).map(({ text }) => text) }
    }),
  }
}

const textOf = ({ type, text }: Node) => (type === 'string_lit' ? unquote(text) : text)

function toBlock(node: Node): Block {
  const [type = '', ...labels] = node.children
    .filter((child) => child.type === 'identifier' || child.type === 'string_lit')
    .map(textOf)
  const members = childOf(node, 'body')?.children ?? []
  const attributes = new Map<string, string>()
  for (const member of members) {
    const expression = member.type === 'attribute' && childOf(member, 'expression')
    if (expression) attributes.set(member.firstChild?.text ?? '', oneLine(expression))
  }
  const blocks = members.filter((member) => member.type === 'block').map(toBlock)
  return { type, labels, attributes, blocks, line: node.startPosition.row + 1 }
}

/** `terraform console` reads one line, so comments must go and newlines become commas. */
function oneLine(node: Node): string {
  const { type, text } = node
  if (type === 'comment') return ''
  if (!text.includes('\n') || node.childCount === 0) return text
  if (type === 'heredoc_template') return heredocToString(text)
  if (type === 'quoted_template') return text.replaceAll('\n', ' ')
  if (type !== 'object') return node.children.map(oneLine).join(' ')
  const elements = node.children.filter((child) => child.type === 'object_elem')
  return `{ ${elements.map(oneLine).join(', ')} }`
}

function toReference(variable: Node): Reference {
  const offset = ASSIGNMENT.length
  const steps = [{ name: variable.text, end: variable.endIndex - offset }]
  for (let next = variable.nextSibling; next?.type === 'get_attr'; next = next.nextSibling) {
    steps.push({ name: next.lastChild?.text ?? '', end: next.endIndex - offset })
  }
  return { start: variable.startIndex - offset, steps }
}

/** `term` is a direct child of an expression. A bare object key parses as a variable. */
function isObjectKey(term: Node): boolean {
  const element = term.parent?.parent
  return element?.type === 'object_elem' && element.startIndex === term.startIndex
}
