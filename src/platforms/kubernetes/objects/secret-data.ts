// The data of a Secret. In a manifest or a patch, Terraform does not know that it is sensitive.
import {
  childrenOf,
  isRecord,
  stringMapAt,
  textAt,
  valueAt,
  type Path,
} from '../../../support/json.js'
import type { Side } from '../../platform.js'

const HOLDERS = ['manifest', 'object']
const FIELDS = ['data', 'stringData']
/** kubectl keeps the whole object in it. */
const LAST_APPLIED = ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration']

export function encoded(texts: Record<string, string>): Record<string, string> {
  const encode = (text: string) => Buffer.from(text).toString('base64')
  return Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, encode(text)]))
}

/** The server keeps a Secret's `stringData` in its `data`. */
export function asStored(body: unknown): unknown {
  if (!isRecord(body) || body.kind !== 'Secret') return body
  const { stringData, ...rest } = body
  return { ...rest, data: { ...stringMapAt(body, 'data'), ...encoded(stringMapAt(stringData)) } }
}

export function secretData(values: unknown): string[] {
  return HOLDERS.flatMap((name) => {
    const object = valueAt(values, name)
    if (textAt(object, 'kind') !== 'Secret') return []
    const stored = Object.values(stringMapAt(object, 'data'))
    const decoded = stored.map((value) => Buffer.from(value, 'base64').toString())
    return [...stored, ...decoded, ...Object.values(stringMapAt(object, 'stringData'))]
  })
}

export function secretPlacesOfData(sides: readonly Side[]): Path[] {
  const entries = sides.flatMap(({ values }) => childrenOf(valueAt(values, 'data')))
  return entries.map(([key]) => ['data', key])
}

export function secretPlacesOfManifest(sides: readonly Side[], mirrored: readonly Path[]): Path[] {
  const objects = sides.flatMap(({ values }) => HOLDERS.map((name) => valueAt(values, name)))
  const places: Path[] = []
  if (objects.some((object) => textAt(object, 'kind') === 'Secret')) {
    // The server moves `stringData` to `data`.
    if (mirrored.some(([, field = 'stringData', key]) => field === 'stringData' && !key)) {
      places.push(['object', 'data'])
    }
    for (const field of FIELDS) {
      for (const [key] of objects.flatMap((object) => childrenOf(valueAt(object, field)))) {
        places.push(...HOLDERS.map((holder) => [holder, field, key]))
      }
    }
  }
  return places.length + mirrored.length > 0 ? [...places, ['object', ...LAST_APPLIED]] : []
}
