// Reads a chart on this machine as Helm loads it: through links, and without what it ignores.
import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { escapeRegExp } from 'es-toolkit/string'
import { textAt } from '../../support/json.js'
import { untar } from '../../support/tar.js'

export interface LocalChart {
  /** By path. A packed subchart is a folder here, since packing it again gives other bytes. */
  files: Map<string, Buffer>
  /** When any of it last changed on disk, in epoch milliseconds. */
  changedAt: number
  /** The latest time that its archives give a file, or 0. */
  packedAt: number
}

const BYTE_ORDER_MARK = Buffer.from('\ufeff')
const PACKED_SUBCHART = /^(charts\/[^/]+\/)*charts\/[^/_.][^/]*\.tgz$/
/** What Git and Terraform keep in a chart's folder, and what Helm passes over in `charts/`. */
export const NOT_OF_THE_CHART =
  /(^|\/)(\.git|\.terra(form|grunt)[^/]*|[^/]*\.tfstate(\.[\d.]*backup|\.d)?)(\/|$)|^(charts\/[^/]+\/)*charts\/[_.]/

/** Undefined if the arguments name a chart in a repository. Throws if it cannot be read. */
export function localChart(values: unknown, directory: string): LocalChart | undefined {
  const root = localPathOf(values, directory)
  return root === undefined ? undefined : readChart(root)
}

export function localPathOf(values: unknown, directory: string): string | undefined {
  const given = textAt(values, 'chart') ?? ''
  return [given, path.join(textAt(values, 'repository') ?? '', given)]
    .map((one) => path.resolve(directory, one))
    .find((one) => existsSync(/\.(tgz|tar\.gz)$/.test(one) ? one : path.join(one, 'Chart.yaml')))
}

/** `root` is a chart's folder or its archive. */
export function readChart(root: string): LocalChart {
  const chart: LocalChart = { files: new Map(), changedAt: 0, packedAt: 0 }

  const add = (name: string, data: Buffer) => {
    if (NOT_OF_THE_CHART.test(name)) return
    if (name === '' || PACKED_SUBCHART.test(name)) {
      for (const { path: inner, data: content, modifiedAt } of untar(data)) {
        chart.packedAt = Math.max(chart.packedAt, modifiedAt)
        add(path.posix.join(name, inner.slice(inner.indexOf('/') + 1)), content)
      }
    } else chart.files.set(name, data.subarray(BYTE_ORDER_MARK.equals(data.subarray(0, 3)) ? 3 : 0))
  }
  const isIgnored = ignoredIn(root)
  const visit = (name: string) => {
    if (NOT_OF_THE_CHART.test(name)) return
    const file = path.join(root, name)
    const stats = statSync(file)
    if (name !== '' && isIgnored(name, stats.isDirectory())) return
    chart.changedAt = Math.max(chart.changedAt, stats.ctimeMs, lstatSync(file).ctimeMs)
    if (stats.isFile()) add(name, readFileSync(file))
    else for (const entry of readdirSync(file)) visit(path.posix.join(name, entry))
  }
  visit('')
  return { ...chart, changedAt: Math.floor(chart.changedAt) }
}

/** Unlike Git's, a rule with `!` ignores everything that it does not match. */
function ignoredIn(root: string): (name: string, isFolder: boolean) => boolean {
  const file = path.join(root, '.helmignore')
  const own = (existsSync(file) ? readFileSync(file, 'utf8') : '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'))
  const rules = [...own, 'templates/.?*'].map((rule) => ({
    isNegated: rule.startsWith('!'),
    matcher: matcherOf(rule.replace(/^!/, '')),
  }))
  return (name, isFolder) =>
    rules.some(({ isNegated, matcher }) => matcher.test(isFolder ? `${name}/` : name) !== isNegated)
}

/** Matches a path, which ends in a slash if it is a folder's. A rule with no slash is for any depth. */
function matcherOf(rule: string): RegExp {
  const glob = rule.replace(/\/$/, '')
  const body = glob.replace(/^\//, '').replace(/\\.|\[[^\]]+\]|./g, (token) => {
    if (token === '*' || token === '?') return token === '*' ? '[^/]*' : '[^/]'
    return token.length > 2 ? `(?!/)${token}` : escapeRegExp(token.slice(-1))
  })
  return new RegExp(`${glob.includes('/') ? '^' : '(^|/)'}${body}${glob === rule ? '/?' : '/'}$`)
}
