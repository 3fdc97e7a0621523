// What a suite's calls record for its cleanup. Notes are files in the exchange directory, so they
// are private, survive a killed step, and are deleted when the run ends.
import path from 'node:path'
import type { Reason } from '../../messages/reasons.js'
import type { RunRecord } from '../../record/record.js'
import { parseJson, stringifyJson } from '../../support/json.js'
import type { Launch } from '../../terraform/cli/launch.js'
import { topic } from '../exchange/mailbox.js'

/** What a state held at one time. */
export interface StateReading {
  lineage?: string
  serial: number
  objects: { address: string; type: string; id?: string; dependencies: string[] }[]
}

/** A call that may write state, as it began. */
export interface CallStart {
  /** The same for all calls that reach the same state. */
  place: string
  /** Where Terraform works. */
  directory: string
  /** The directory to show the user. For a Terragrunt unit, this is not the cache directory. */
  home: string
  workspace: string
  engine: string
  test?: string
  /** Set if the state is local. */
  stateFile?: string
  isApply: boolean
  /** The call represents a `run` of `terraform test`, which ignores the configuration's backend. */
  isOfTestFile?: boolean
  isLockless: boolean
  at: number
  /** Missing if state could not be read. */
  before?: StateReading
}

export interface CallEnd {
  after?: StateReading
  how: 'succeeded' | 'failed' | 'killed'
  /** The call could not save its state to the backend. */
  isUnsaved?: boolean
  /** Why the stack cannot be destroyed, if that is already known. */
  obstacle?: Reason
}

/** `id` is the call's. Each is sent as it happens, since a call that is killed sends nothing more. */
export type Note = { id: string } & (
  | { kind: 'started'; start: CallStart }
  | { kind: 'launched'; launch: Launch }
  | { kind: 'wrote'; address: string; isCreate: boolean; at: number }
  | { kind: 'finished-create'; address: string }
  /** The call imports or overwrites an object that already existed. */
  | { kind: 'took-over'; address: string }
  | { kind: 'ended'; end: CallEnd }
)

/** The outcome of the destroy of one stack. */
export interface DestroyResult {
  destroyed: string[]
  left: string[]
  /** The addresses in `left` that the suite did not create. */
  spared: string[]
  /** Why some of the suite's own objects are left. */
  obstacle?: Reason
  /** The path of a state file that has the objects in `left`. */
  state?: string
  /** The directory of the module that a `run` block applied, which may not be the root module. */
  directory?: string
  record?: Pick<RunRecord, 'failures' | 'notices'>
  secrets?: string[]
}

export const notes = topic<Note>('cleanup-notes')

/** By the `id` of the stack's claim. */
export const results = topic<DestroyResult>('cleanup-result', {
  parse: parseJson,
  stringify: stringifyJson,
})

/** The folder for a call's copy of its stack. */
export const copyOf = (exchange: string, id: string) => path.join(exchange, `copy-${id}`)

/** The path of the copy of local state that is kept when a call ends. */
export const keptStateOf = (exchange: string, id: string) => path.join(exchange, `${id}.tfstate`)
