import { mapValues } from 'es-toolkit/object'
import { strFromU8, unzipSync, zipSync, type ZippableFile } from 'fflate'
import { sha256 } from '../../support/digest.js'
import { decodeText } from '../../support/encoding.js'
import { scalarsOf, textAt, tryParseJson, valueAt } from '../../support/json.js'
import { cached } from '../../support/lazy.js'
import type { PlanMode } from '../arguments/arguments.js'
import type { ModuleFiles } from '../hcl/differences.js'
import type { StateLocation } from '../state/location.js'
import { Message } from './message.js'
import { outlineOf } from './outline.js'

// A plan file is a zip. `tfplan` in it is the `Plan` message of Terraform's planfile.proto, and
// `tfconfig/m-KEY/` has the files of each module.

const MODES: PlanMode[] = ['normal', 'destroy', 'refresh-only']

/** What a plan file knows and `show -json` does not say. It may hold the backend's credentials. */
export type PlanArchive = NonNullable<ReturnType<typeof readPlanArchive>>

/** The same in every Terraform since 1.0, and in OpenTofu. */
const FORMAT = 3
const PLAN = {
  format: 1,
  variables: 2,
  changes: 3,
  targets: 5,
  excludes: 6,
  backend: 13,
  engine: 14,
  replacements: 16,
  mode: 17,
}
const BACKEND = { type: 1, config: 2, workspace: 3 }
const ENTRY = { key: 1, value: 2 }
const CHANGE = { deposed: 7, change: 9, address: 13, values: 2 }
const STATES = { prior: 'tfstate', previous: 'tfstate-prev' }
const [LOCKS, NOTE, ORIGINS] = ['.terraform.lock.hcl', 'tf-recover.json', 'tf-recover-origins.json']
const DIFF = 'tf-recover-diff.json'
/** The entries from which Terraform renders a diff. */
const RENDERED = ['tfplan', ...Object.values(STATES), LOCKS]

const SOURCE = /^tfconfig\/m-([^/]*)\/(.+\.(?:tf|tofu)(?:\.json)?)$/

/** Undefined for a plan that OpenTofu has encrypted, and for any other that is not as above. */
export function readPlanArchive(content: Uint8Array) {
  try {
    const files = unzipSync(content, {
      filter: ({ name }) =>
        ['tfplan', LOCKS, NOTE, ORIGINS, DIFF].includes(name) || SOURCE.test(name),
    })
    const plan = new Message(files.tfplan)
    const backend = plan.message(PLAN.backend)
    const [type] = backend.texts(BACKEND.type)
    const [workspace] = backend.texts(BACKEND.workspace)
    const config = backend.message(BACKEND.config).value()
    const mode = MODES[plan.number(PLAN.mode)]
    if (plan.number(PLAN.format) !== FORMAT || !mode) return undefined
    if (!type || !workspace || config === undefined) return undefined
    const location: StateLocation = { type, workspace, config }
    const origins = files[ORIGINS] && strFromU8(files[ORIGINS])
    const noted = scalarsOf(valueAt(tryParseJson(origins ?? ''), 'replace'))
    const variables = plan.messages(PLAN.variables).map(variableOf)
    return {
      /** The state that an apply of this plan writes to, whatever backend the directory has. */
      location,
      mode,
      /** The version of Terraform or OpenTofu that made the plan. */
      version: plan.texts(PLAN.engine).join(),
      outline: outlineOf(plan),
      targets: plan.texts(PLAN.targets),
      /** From `-replace`. Terraform leaves its field empty, but an older tf-recover filled it. */
      replacements: [...plan.texts(PLAN.replacements), ...noted],
      /** OpenTofu's `-exclude`. */
      excludes: plan.texts(PLAN.excludes),
      /** By source, such as `hashicorp/kubernetes`. */
      providerVersions: versionsIn(strFromU8(files[LOCKS] ?? new Uint8Array())),
      modules: modulesOf(files),
      /** What `annotate` has added. */
      note: files[NOTE] && strFromU8(files[NOTE]),
      origins,
      diff: files[DIFF] && carriedDiff(content),
      /** The variables that were set explicitly. `show` needs some of them to load the plan. */
      variables: new Map(variables.map(([name, typed]) => [name, valueAt(typed, 'value')])),
      /** Whether `variables` has exactly the values that `show -json` would give. */
      hasExactVariables: variables.every(([, typed]) => isExact(typed)),
    }
  } catch {
    return undefined
  }
}

/** Adds tf-recover's entries to a plan file. Terraform ignores them, and its own are unchanged. */
export function annotate(
  content: Uint8Array,
  { note, origins }: Pick<PlanArchive, 'note' | 'origins'>,
  files: Record<string, Uint8Array> = {},
  diff?: string,
) {
  const entries = unzipSync(content)
  const carried = diff && { version: 1, diff, sha256: bindingOf(entries, diff) }
  return zipSync(
    {
      ...entries,
      ...(carried && { [DIFF]: Buffer.from(JSON.stringify(carried)) }),
      // Most of these files are archives already, so compressing them is slow and gains nothing.
      ...mapValues(files, (bytes): ZippableFile => [bytes, { level: 0 }]),
      ...(note && { [NOTE]: Buffer.from(note) }),
      ...(origins && { [ORIGINS]: Buffer.from(origins) }),
    },
    { level: 1 },
  )
}

/** The diff that `annotate` stored. Undefined if the diff or the plan has been altered since. */
function carriedDiff(content: Uint8Array): string | undefined {
  const entries = unzipSync(content, { filter: ({ name }) => [DIFF, ...RENDERED].includes(name) })
  const carried = tryParseJson(strFromU8(entries[DIFF] ?? new Uint8Array()))
  const diff = valueAt(carried, 'version') === 1 ? textAt(carried, 'diff') : undefined
  return diff && textAt(carried, 'sha256') === bindingOf(entries, diff) ? diff : undefined
}

function bindingOf(entries: Record<string, Uint8Array>, diff: string): string {
  const parts = [...RENDERED.map((name) => entries[name] ?? ''), diff]
  return sha256(parts.map(sha256).join(''))
}

/** Reads entries of an untrusted zip into memory. Those past `mostBytes` in total are left out. */
export function readEntries(
  zip: Uint8Array,
  isWanted: (name: string) => boolean,
  mostBytes: number,
): Partial<Record<string, Uint8Array>> {
  let room = mostBytes
  // An entry is inflated into a buffer of the size that it declares, and no further.
  return unzipSync(zip, {
    filter: ({ name, size, originalSize }) =>
      isWanted(name) && (room -= Math.max(size, originalSize)) >= 0,
  })
}

export type WhichState = keyof typeof STATES

/** `prior` is the state that a plan starts from: `previous` after the refresh and the imports. */
export function readPlanState(content: Uint8Array, which: WhichState) {
  const state = unzipSync(content, { filter: ({ name }) => name === STATES[which] })[STATES[which]]
  return state && strFromU8(state)
}

/** By address, the values that a plan gives each resource, in the form that state keeps them in. */
export function readPlannedValues(content: Uint8Array): Map<string, unknown> {
  const { tfplan } = unzipSync(content, { filter: ({ name }) => name === 'tfplan' })
  const planned = new Map<string, unknown>()
  for (const change of new Message(tfplan).messages(PLAN.changes)) {
    if (change.texts(CHANGE.deposed).length > 0) continue
    const after = change.message(CHANGE.change).messages(CHANGE.values).at(-1)
    planned.set(change.texts(CHANGE.address).join(), after?.value({ useBigInt64: true }))
  }
  return planned
}

/** Terraform writes this copy of the lock file itself, so its layout is known. */
function versionsIn(locks: string): Map<string, string> {
  const entries = locks.matchAll(/^provider "[^/"]+\/([^"]+)" \{\s+version += "([^"]+)"/gm)
  return new Map([...entries].map(([, source = '', version = '']) => [source, version]))
}

function modulesOf(files: Record<string, Uint8Array>): ModuleFiles {
  const modules: ModuleFiles = new Map()
  for (const [name, content] of Object.entries(files)) {
    const [, key, file] = SOURCE.exec(name) ?? []
    if (key === undefined || file === undefined) continue
    cached(modules, key, () => []).push({ file, text: decodeText(content) })
  }
  return modules
}

function variableOf(entry: Message): [string, unknown] {
  return [entry.texts(ENTRY.key).join(), entry.message(ENTRY.value).value()]
}

/** False if a variable may hold a number that a double cannot represent exactly, such as 0.1. */
function isExact(typed: unknown): boolean {
  const [type, value] = [valueAt(typed, 'type'), valueAt(typed, 'value')]
  const isInexact = (text: string) => /^-?\d+\.\d|^-?\d{16}|^-?[\d.]+e/.test(text)
  if (value === undefined) return false
  return !scalarsOf(type).includes('number') || !scalarsOf(value).some(isInexact)
}
