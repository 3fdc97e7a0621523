// Whether an operation got as far as writing an object. An old object is ready too, so that must be
// known before its readiness means anything.
import { isDeepStrictEqual } from 'node:util'
import { uniq } from 'es-toolkit/array'
import { childrenOf, isRecord, valueAt } from '../../support/json.js'
import type { KubeObject } from '../kubernetes/client/object.js'
import { hasDeclared } from '../kubernetes/objects/comparison.js'
import { asStored } from '../kubernetes/objects/secret-data.js'
import type { ReleaseRecord } from './record.js'
import type { Release } from './release.js'

/** Whether it timed out in Helm's wait, which starts only once every object has been applied. */
const IN_ITS_WAIT =
  /^(Release|Upgrade) "[^"]*" failed: (client rate limiter Wait returned an error: .*|(Get "[^"]*": )?context deadline exceeded|timed out waiting for the condition)$/

export function hasFailedInItsWait({ info }: ReleaseRecord): boolean {
  return IN_ITS_WAIT.test(info.description)
}

export function belongsTo({ metadata }: KubeObject, { name, namespace }: Release): boolean {
  const mark = (key: string) => metadata.annotations[`meta.helm.sh/release-${key}`]
  return mark('name') === name && mark('namespace') === namespace
}

/** Whether a live object shows each difference between two renderings of it. */
export function showsChange(live: unknown, from: unknown, to: unknown): boolean {
  return shows(live, asStored(from), asStored(to))
}

function shows(live: unknown, from: unknown, to: unknown): boolean {
  if (isDeepStrictEqual(from, to)) return true
  const [was, is] = [childrenOf(from), childrenOf(to)]
  const isAlike = isRecord(from) ? isRecord(to) || to == null : was.length === is.length
  if (was.length === 0 || !isAlike) {
    return to == null ? live == null || !hasDeclared(live, from) : hasDeclared(live, to)
  }
  const keys = uniq([...was, ...is].map(([key]) => key))
  return keys.every((key) => shows(valueAt(live, key), valueAt(from, key), valueAt(to, key)))
}
