// How the templates in an install's record may render differently for an upgrade.
import { scalarsOf, textAt, valueAt } from '../../../support/json.js'
import { objectsIn, type ReleaseRecord } from '../record.js'
import { MARK, Sketcher } from './sketch.js'
import { parseTemplate, type Node } from './syntax.js'
import { constant, type Value } from './values.js'

const ANY_MARK = new RegExp(`[${Object.values(MARK).join('')}]`)
const FOUND_OBJECT = new RegExp(`^${ANY_MARK.source}*${MARK.lostOnceFound}+(kind|apiVersion):`, 'm')
const MAY_ASK =
  /{{[^}]*(\.Release\.Is(Install|Upgrade)|\.Release\.Revision|\blookup |\.APIVersions)/
const ASKS = /{{[^}]*\.Release\.Is(Install|Upgrade)/
const REWRITES_VALUES = /\b(set|unset|\w*[mM]ergeOverwrite) +\(?(\S*\.Values\b|\S+ "Values")/

/** Each method takes the path that Helm gives a rendered file, as in `app/templates/job.yaml`. */
export class ChartTemplates {
  private readonly files = new Map<string, Node[]>()
  private readonly sketcher: Sketcher

  /** The files that may call `tpl`. */
  private readonly rendering = new Set<string>()
  /** The values and the chart's other files that `tpl` may render differently for an upgrade. */
  private readonly texts: Node[][]

  constructor({ chart, config, manifest }: Pick<ReleaseRecord, 'chart' | 'config' | 'manifest'>) {
    const defined = new Map<string, Node[]>()
    let areValuesFinal = true
    for (const { name, data } of chart?.templates ?? []) {
      const source = decoded(data)
      this.files.set(name, parseTemplate(source, defined))
      areValuesFinal &&= !REWRITES_VALUES.test(source)
      if (/\btpl\b|tplvalues/.test(source)) this.rendering.add(name)
    }
    const setting = (path: string[]) =>
      areValuesFinal ? constant(settingAt(config, chart?.values, path)) : {}
    const files = (chart?.files ?? []).filter(({ name }) => !name.endsWith('.md'))
    const texts = [
      ...scalarsOf([config, chart?.values]),
      ...files.map(({ data }) => decoded(data ?? '')),
    ].filter((text) => MAY_ASK.test(text))
    this.texts = texts.map((text) => parseTemplate(text, defined))
    const templated: Value = texts.some((text) => ASKS.test(text)) ? { varies: 'choice' } : {}
    this.sketcher = new Sketcher(defined, templated, setting, groupsAddedBy(manifest))
  }

  /** Those of subcharts are not in the record. */
  has(path: string): boolean {
    return this.files.has(withinChart(path))
  }

  /** Whether an upgrade may leave out an object or a part of one, or give it another name. */
  mayDrop(path: string, { isKept }: { isKept: boolean }): boolean {
    const drops = (text: string) =>
      text.includes(MARK.lost) ||
      (!isKept && (FOUND_OBJECT.test(text) || namesIn(text).some((it) => ANY_MARK.test(it))))
    const texts = this.rendering.has(withinChart(path)) ? this.texts : []
    return drops(this.sketch(path)) || texts.some((nodes) => drops(this.sketcher.sketch(nodes)))
  }

  /** Whether an upgrade may leave out a hook, or have it do something else. */
  mayChange(path: string): boolean {
    const text = this.sketch(path)
    return text.includes(MARK.lost) || text.includes(MARK.changed) || FOUND_OBJECT.test(text)
  }

  private sketch(path: string): string {
    return this.sketcher.sketch(this.files.get(withinChart(path)) ?? [])
  }
}

function decoded(data: string): string {
  return Buffer.from(data, 'base64').toString()
}

function groupsAddedBy(manifest: string): string[] {
  const adding = objectsIn(manifest, '').filter(({ ref }) =>
    /^(CustomResourceDefinition|APIService)$/.test(ref.kind),
  )
  return adding.flatMap(({ body }) => textAt(body, 'spec', 'group') ?? [])
}

/** A null among the given values takes out the chart's default. */
function settingAt(given: unknown, defaults: unknown, path: string[]): unknown {
  const isCleared = path.some((_, end) => valueAt(given, ...path.slice(0, end + 1)) === null)
  return isCleared ? undefined : (valueAt(given, ...path) ?? valueAt(defaults, ...path))
}

function withinChart(path: string): string {
  return path.replace(/^[^/]*\//, '')
}

/** The value of each object's `metadata.name`. */
function namesIn(text: string): string[] {
  return [...text.matchAll(/^metadata:(.*)((?:\n(?:[ \t].*)?$)*)/gm)].flatMap(
    ([, flow = '', block = '']) => {
      const indent = /^ +(?=\S)/m.exec(block)?.[0] ?? ''
      const name =
        /[{,] *name:([^,}]*)/.exec(flow) ?? RegExp(`^${indent}name:(.*)`, 'm').exec(block)
      return name?.[1] ?? []
    },
  )
}
