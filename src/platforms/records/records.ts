import { scalarsOf, valueAt } from '../../support/json.js'
import { isMasked } from '../../terraform/plan/plan.js'
import type { Subject } from '../target.js'
import type { LateStep, Naming, TypeRecord } from './record.js'

type Planned = Pick<Subject, 'type' | 'values' | 'unknown'>

/** The record of each type: the user's, over the built-in one, over its vendor's defaults. */
export class Records {
  constructor(private readonly own: ReadonlyMap<string, TypeRecord> = new Map()) {}

  of(type: string): TypeRecord {
    return this.own.get(type) ?? {}
  }

  /** That of one resource. A name that the provider makes up for each create is `generated`. */
  namingOf({ type }: Planned): Naming | undefined {
    return this.of(type).naming
  }

  /** Those that a create with these values takes. */
  lateStepsOf({ type, values, unknown }: Planned): LateStep[] {
    return (this.of(type).lateSteps ?? []).filter(({ argument, startsWith = '' }) => {
      if (argument === undefined || isMasked(unknown, [argument])) return true
      const value = valueAt(values, argument)
      return Boolean(value) && scalarsOf(value).some((text) => text.startsWith(startsWith))
    })
  }
}
