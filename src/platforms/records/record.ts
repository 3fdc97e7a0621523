// What is known of one resource type. Each field can only permit a recovery: a type with no record, or a
// record without that field, gets the most careful treatment.
import type { Matcher } from '../../diagnose/rule.js'
import type { StatusRule } from '../readiness-rule.js'

/**
 * What a second create with the same arguments does. It fails on a `unique` name, writes over a `put`
 * one or hands that back, and makes a duplicate where the name is `generated`.
 */
export type Naming = 'unique' | 'put' | 'generated'

export interface TypeRecord {
  naming?: Naming
  /**
   * The arguments that may be left out, for the provider or the API to make up a name. By default,
   * those of `importId`, or else `name`.
   */
  namedBy?: readonly string[]
  /** With this argument set, its naming is `put`. */
  isPutWith?: string
  /** A template of its import ID, as `template.ts` reads it. */
  importId?: string
  /**
   * Its list leaves out no object that a create may have made. One that has another value for any of
   * these arguments is not that create's.
   */
  listedBy?: readonly string[]
  /** How its attributes show that it is ready. */
  status?: StatusRule
  /** The `status` is from the user's rules file. */
  isStatusGiven?: boolean
  /** A `readiness` entry is the user's word for that, as `keep` is. Its arguments are still checked. */
  isKeptWhenReady?: boolean
  /** Its `status` or `state` tells of something else than being ready, and is not read. */
  isStatusMisleading?: boolean
  /** It is ready as soon as the API has answered a create or an update, so it needs no status. */
  isReadyAtOnce?: boolean
  /**
   * Once it is ready, its create has nothing left to do that the next plan would not show and send,
   * apart from the `lateSteps` that apply.
   */
  isWhole?: boolean
  lateSteps?: readonly LateStep[]
  /** The arguments of `lateSteps` that a plan has as unknown when they are left out. */
  filledIn?: readonly string[]
  /** Deleting one that a failed create has just made loses nothing, and frees its name. */
  isReplaceable?: boolean
}

/** An entry of the user's rules file. It has only the fields that were given. */
export interface UserRecord {
  type: Matcher
  record: TypeRecord
}

/** Something that a create does after its first request, and that no later plan would make up for. */
export interface LateStep {
  /** The step is taken only if this argument, or path, is set. Without one, it always is. */
  argument?: string
  /** And only if the argument's value starts with this. */
  startsWith?: string
  /** Completes "Its create goes on to". */
  does: string
  /** An update does it too, if state does not have its top-level `argument` yet. */
  isDoneByUpdate?: boolean
}
