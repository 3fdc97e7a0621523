// What a call tells its run.
import type { FailureRecord, RunRecord } from '../../record/record.js'
import type { Caller } from './caller.js'

/** The report of a call that tf-recover's engine carried out. */
export interface CallReport {
  record: RunRecord
  /** What the call found to be sensitive, which the suite's own output may quote. */
  secrets: string[]
  /** Resource addresses, which are not redacted even if a secret matches a part of one. */
  addresses: string[]
  /** The name of the call's stack. */
  stack: string
  caller: Caller
  /** The addresses that failed before any interrupt. The interrupt may have caused other errors. */
  failedEarlier?: string[]
  /** Set if there was an apply, and state could be read. */
  state?: ObjectsInState
}

export interface ObjectsInState {
  lineage?: string
  addresses: string[]
  tainted: string[]
}

export type PrintedError = Pick<FailureRecord, 'address' | 'message'>

/** What a call left behind that affects whether the suite may be run again. */
export interface Trace {
  /** The call's ID. A call sends one trace when it begins, and one with `isOver` when it ends. */
  id: string
  isOver?: true
  directory: string
  lineage?: string
  /** The call has succeeded, and state holds no object. */
  hasEmptied: boolean
  hazards: Hazard[]
  /** The call passed through, and Terraform suppressed a provisioner's output. */
  hasSuppressed?: boolean
  /** The errors of a call that passed through, to recognise them in the output. Never shown. */
  errors: PrintedError[]
}

/** A reason for which a fresh apply could do harm, or hide a failure. */
export interface Hazard {
  address: string | null
  /** What has happened, in one sentence. It quotes no error, which may hold a secret. */
  fact: string
  /** Every affected object is in state, so a later destroy removes the hazard. */
  isInState: boolean
  /** No real object is at risk, so this counts only if its failure does. A test may expect that. */
  isMinor?: boolean
  /** The hazard applies only to running the whole script again, not to one more apply. */
  isRepeat?: boolean
}
