import { readdirSync } from 'node:fs'
import path from 'node:path'
import { uniq } from 'es-toolkit/array'
import { readText } from '../../support/encoding.js'
import { unlessThrown } from '../../support/errors.js'
import { parseJson } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import { refuseStream } from '../arguments/read-once.js'
import { jsonBlocks } from './json-syntax.js'
import type { Block, Hcl } from './parser.js'

export interface SourceFile {
  /** Absolute. */
  file: string
  text: string
}

export interface PlacedBlock extends Block {
  file: string
}

/** The configuration files of a directory, override files last. */
export function readSources(directory: string, engine: 'terraform' | 'tofu'): SourceFile[] {
  const names = readdirSync(directory, { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => name)
  const isRead = (name: string) => {
    if (/\.tofu(\.json)?$/.test(name)) return engine === 'tofu'
    const forTofu = name.replace(/\.tf(\.json)?$/, '.tofu$1')
    return forTofu !== name && !(engine === 'tofu' && names.includes(forTofu))
  }
  const readFile = (name: string) => {
    const file = path.join(directory, name)
    refuseStream(file, 'Make it a regular file')
    return { file, text: readText(file) }
  }
  return names.filter(isRead).sort(byLoadOrder).map(readFile)
}

function byLoadOrder(a: string, b: string): number {
  return Number(isOverride(a)) - Number(isOverride(b)) || (a < b ? -1 : 1)
}

export function isOverride(file: string): boolean {
  return /(^|_)override\.(tf|tofu)(\.json)?$/.test(path.basename(file))
}

/** The blocks of one module. A file is parsed only when it may hold what is asked for. */
export class Module {
  private readonly found = new Map<string, PlacedBlock[]>()
  private readonly locals = new Map<string, string | undefined>()

  constructor(
    /** Relative to the root module, as `path.module` is. */
    readonly directory: string,
    readonly sources: SourceFile[],
    private readonly hcl: Hcl,
    private readonly parsed = new Map<SourceFile, PlacedBlock[]>(),
  ) {}

  /** The same module with other source files. Unchanged files are not parsed again. */
  withSources(sources: SourceFile[]): Module {
    const isSame = (a: SourceFile, b: SourceFile) =>
      a.text === b.text && path.basename(a.file) === path.basename(b.file)
    const reuse = (one: SourceFile) => this.sources.find((own) => isSame(own, one)) ?? one
    const sorted = sources.toSorted((a, b) => byLoadOrder(a.file, b.file))
    return new Module(this.directory, sorted.map(reuse), this.hcl, this.parsed)
  }

  filesWith(mention: string | RegExp): SourceFile[] {
    return this.sources.filter(({ text }) =>
      typeof mention === 'string' ? text.includes(mention) : mention.test(text),
    )
  }

  /** The top-level blocks of every file that has `mention` in it. */
  blocksNear(mention: string | RegExp): PlacedBlock[] {
    return this.filesWith(mention).flatMap((one) => cached(this.parsed, one, () => this.parse(one)))
  }

  /** The block with this type and these labels, with its overrides merged in. */
  block(type: string, ...labels: string[]): PlacedBlock | undefined {
    return merge(this.blocks(type, labels))
  }

  provider(name: string, alias: string | undefined): PlacedBlock | undefined {
    const wanted = alias === undefined ? undefined : `"${alias}"`
    const all = this.blocks('provider', [name])
    return merge(all.filter(({ attributes }) => attributes.get('alias') === wanted))
  }

  local(name: string): string | undefined {
    return cached(this.locals, name, () => {
      const holders = this.blocksNear(name).filter(({ type }) => type === 'locals')
      return merge(holders)?.attributes.get(name)
    })
  }

  blocks(type: string, labels: string[]): readonly PlacedBlock[] {
    return cached(this.found, JSON.stringify([type, labels]), () =>
      this.blocksNear(type).filter(
        (block) => block.type === type && labels.every((label, i) => block.labels[i] === label),
      ),
    )
  }

  namesOf(type: 'variable' | 'output'): string[] {
    return uniq(this.blocks(type, []).flatMap(({ labels }) => labels))
  }

  private parse({ file, text }: SourceFile): PlacedBlock[] {
    const blocks = file.endsWith('.json') ? jsonBlocks(tolerant(text)) : this.hcl.parse(text).blocks
    return blocks.map((block) => ({ ...block, file }))
  }
}

/** Parses JSON, or returns undefined. Terraform reports invalid JSON itself, and better. */
export function tolerant(text: string): unknown {
  return unlessThrown(() => parseJson(text))
}

function merge(versions: readonly PlacedBlock[]): PlacedBlock | undefined {
  return versions.length === 0 ? undefined : versions.reduce(override)
}

function override(base: PlacedBlock, { attributes, blocks }: PlacedBlock): PlacedBlock {
  const kept = base.blocks.filter((old) => !blocks.some(({ type }) => type === old.type))
  const merged = new Map([...base.attributes, ...attributes])
  return { ...base, attributes: merged, blocks: [...kept, ...blocks] }
}
