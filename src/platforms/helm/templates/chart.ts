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

  private readonly defined = new Map<string, Node[]>()
  /** The given values, and the chart's own. */
  private readonly values: unknown[]
  /** The chart's files that are no templates. */
  private readonly others: string[]

  constructor({ chart, config, manifest }: Pick<ReleaseRecord, 'chart' | 'config' | 'manifest'>) {
    let areValuesFinal = true
    for (const { name, data } of chart?.templates ?? []) {
      const source = decoded(data)
      this.files.set(name, parseTemplate(source, this.defined))
      areValuesFinal &&= !REWRITES_VALUES.test(source)
    }
    const setting = (path: string[]) =>
      areValuesFinal ? constant(settingAt(config, chart?.values, path)) : {}
    this.values = [config, chart?.values]
    this.others = (chart?.files ?? []).flatMap(({ name, data }) =>
      name.endsWith('.md') ? [] : decoded(data ?? ''),
    )
    const asks = [...scalarsOf(this.values), ...this.others].some((text) => ASKS.test(text))
    const templated: Value = asks ? { varies: 'choice' } : {}
    this.sketcher = new Sketcher(this.defined, templated, setting, groupsAddedBy(manifest))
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
    const rendered = this.givenToTpl(path).map((text) => parseTemplate(text, this.defined))
    return drops(this.sketch(path)) || rendered.some((nodes) => drops(this.sketcher.sketch(nodes)))
  }

  /** Whether an upgrade may leave out a hook, or have it do something else. */
  mayChange(path: string): boolean {
    const text = this.sketch(path)
    return text.includes(MARK.lost) || text.includes(MARK.changed) || FOUND_OBJECT.test(text)
  }

  /** The values and files that a template which calls `tpl` reads, if they may render otherwise. */
  private givenToTpl(path: string): string[] {
    const words = new Set(scalarsOf(this.files.get(withinChart(path))))
    // A set is walked to its end, so the helpers of helpers are reached.
    for (const word of words) {
      for (const inner of scalarsOf(this.defined.get(word.slice(1, -1)))) words.add(inner)
    }
    if (![...words].some((word) => /^tpl$|tplvalues/.test(word))) return []
    const texts = [...words].flatMap((word) => {
      if (word.includes('.Files.')) return this.others
      const keys = /\.Values((?:\.\w+)*)$/.exec(word)?.[1]?.split('.').slice(1)
      return keys ? scalarsOf(this.values.map((values) => valueAt(values, ...keys))) : []
    })
    return [...new Set(texts)].filter((text) => MAY_ASK.test(text))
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
