// What a release lacks whose install failed, and that an upgrade has deployed since. Its records tell.
import { isDeepStrictEqual } from 'node:util'
import { listSome } from '../../support/text.js'
import { labelOf } from '../kubernetes/client/object.js'
import { describeHooks, type Owed } from './hooks.js'
import { isKept, objectsIn, type ReleaseRecord, type Rendered } from './record.js'

export interface History {
  install: ReleaseRecord
  owed: readonly Owed[]
  /** The revisions after it, the latest first. */
  upgrades: readonly ReleaseRecord[]
}

/** Completes "The upgrade that finished it has". Undefined if it lacks nothing. */
export function shortfallOf({ install, owed, upgrades }: History, namespace: string) {
  const ran = upgrades.flatMap(({ hooks }) =>
    hooks.filter(({ last_run }) => last_run?.phase === 'Succeeded'),
  )
  const missed = owed.filter(({ hook }) => !ran.some(({ path }) => path === hook.path))
  if (missed.length > 0) return `skipped ${describeHooks(missed)}`
  const [latest] = upgrades
  // Another chart, or other values, may well do without an object.
  if (!latest || !isDeepStrictEqual(inputsOf(install), inputsOf(latest))) return undefined
  const left = new Set(objectsIn(latest.manifest, namespace).map(nameOf))
  const gone = objectsIn(install.manifest, namespace).filter(
    (one) => !left.has(nameOf(one)) && !isKept(one),
  )
  return gone.length > 0 ? `deleted ${listSome(gone.map(nameOf))}` : undefined
}

function inputsOf({ chart, config }: ReleaseRecord) {
  return [chart?.metadata?.version, chart?.templates, config ?? {}]
}

function nameOf({ ref }: Rendered): string {
  return labelOf(ref)
}
