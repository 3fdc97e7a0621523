// How the templates in an install's record may render differently for an upgrade.
import { scalarsOf, valueAt } from '../../../support/json.js'
import type { ReleaseRecord } from '../record.js'
import { MARK, Sketcher } from './sketch.js'
import { parseTemplate, type Node } from './syntax.js'
import { constant } from './values.js'

const ANY_MARK = new RegExp(`[${Object.values(MARK).join('')}]`)
const FOUND_OBJECT = new RegExp(`^${ANY_MARK.source}*${MARK.lostOnceFound}+(kind|apiVersion):`, 'm')
const ASKS = /{{[^}]*\.Release\.Is(Install|Upgrade)/
const REWRITES_VALUES = /\b(set|unset|\w*[mM]ergeOverwrite) +\(?(\S*\.Values\b|\S+ "Values")/

/** Each method takes the path that Helm gives a rendered file, as in `app/templates/job.yaml`. */
export class ChartTemplates {
  private readonly files = new Map<string, Node[]>()
  private readonly sketcher: Sketcher

  constructor({ chart, config }: Pick<ReleaseRecord, 'chart' | 'config'>) {
    const defined = new Map<string, Node[]>()
    let areValuesFinal = true
    for (const { name, data } of chart?.templates ?? []) {
      const source = Buffer.from(data, 'base64').toString()
      this.files.set(name, parseTemplate(source, defined))
      areValuesFinal &&= !REWRITES_VALUES.test(source)
    }
    const setting = (path: string[]) =>
      areValuesFinal ? constant(settingAt(config, chart?.values, path)) : {}
    const asks = scalarsOf([config, chart?.values]).some((text) => ASKS.test(text))
    this.sketcher = new Sketcher(defined, asks ? { varies: 'choice' } : {}, setting)
  }

  /** Those of subcharts are not in the record. */
  has(path: string): boolean {
    return this.files.has(withinChart(path))
  }

  /** Whether an upgrade may leave out an object or a part of one, or give it another name. */
  mayDrop(path: string, { isKept }: { isKept: boolean }): boolean {
    const text = this.sketch(path)
    if (text.includes(MARK.lost)) return true
    return !isKept && (FOUND_OBJECT.test(text) || namesIn(text).some((it) => ANY_MARK.test(it)))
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
