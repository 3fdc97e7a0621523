import { groups, wildcards } from '../../../records/compiled.js'
import { childrenOf, scalarsOf, valueAt } from '../../support/json.js'
import { once } from '../../support/lazy.js'
import { masksAny } from '../../terraform/masks.js'
import type { Subject } from '../target.js'
import { isSet, isUnknownAt, valuesAt } from './arguments.js'
import type { LateStep, Naming, TypeRecord, UserRecord } from './record.js'
import { draftOf } from './template.js'

type Planned = Pick<Subject, 'type' | 'values' | 'unknown'>

// Made on first use, so that a run which asks for no record does not pay for it.
/** The records that come with tf-recover, by type. records/README.md says where they are from. */
export const builtInRecords = once(
  (): ReadonlyMap<string, TypeRecord> =>
    new Map(groups().flatMap(([types, record]) => types.split(' ').map((type) => [type, record]))),
)

export function builtInRecordOf(type: string): TypeRecord {
  return builtInRecords().get(type) ?? wildcards.find(([pattern]) => pattern.test(type))?.[1] ?? {}
}

/** The record of each type: the user's, over the built-in one, over its vendor's defaults. */
export class Records {
  /** Of the user's entries that match a type, the first that has a field decides it. */
  constructor(private readonly own: readonly UserRecord[] = []) {}

  of(type: string): TypeRecord {
    return this.own
      .filter((entry) => entry.type.test(type))
      .reduceRight((below, { record }) => ({ ...below, ...record }), builtInRecordOf(type))
  }

  /** That of one resource. A name that the provider makes up for each create is `generated`. */
  namingOf(planned: Planned): Naming | undefined {
    const record = this.of(planned.type)
    const { naming, isPutWith } = record
    if (naming === undefined) return undefined
    if (!isNamed(record, planned)) return 'generated'
    return isPutWith !== undefined && maySet(planned, isPutWith) ? 'put' : naming
  }

  /** Those that a create with these values takes, or may take once they are known. */
  lateStepsOf({ type, values, unknown }: Planned): LateStep[] {
    return (this.of(type).lateSteps ?? []).filter(({ argument, startsWith }) => {
      if (argument === undefined || isUnknownAt(unknown, argument)) return true
      if (valuesAt(unknown, argument).some(masksAny)) return true
      const set = valuesAt(values, argument).filter(isSet)
      if (startsWith === undefined) return set.length > 0
      const texts = set.flatMap((value) => (value === true ? 'true' : scalarsOf(value)))
      return texts.some((text) => text.toLowerCase().startsWith(startsWith.toLowerCase()))
    })
  }
}

function maySet({ values, unknown }: Planned, path: string): boolean {
  return isUnknownAt(unknown, path) || valuesAt(values, path).some(isSet)
}

/** Whether the plan has the name that each create of this resource asks for. */
function isNamed({ namedBy, importId }: TypeRecord, planned: Planned): boolean {
  const { values, unknown } = planned
  const isGiven = (path: string) =>
    !isUnknownAt(unknown, path) && valuesAt(values, path).some(isSet)
  const exists = (name: string) => Object.hasOwn(values, name) || valueAt(unknown, name) === true
  if (namedBy) return namedBy.every(isGiven)
  if (importId !== undefined) return draftOf(importId, planned) !== undefined
  const prefixed = [...childrenOf(values), ...childrenOf(unknown)].flatMap(
    ([name]) => /^(.+)_prefix$/.exec(String(name))?.[1] ?? [],
  )
  return ['name', ...prefixed].filter(exists).every(isGiven)
}
