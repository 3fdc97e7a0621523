import type { LedgerEvent } from '../../record/events.js'
import type { StackPlace } from '../../settings/settings.js'
import { findCaller, type Caller } from '../exchange/caller.js'
import type { Relay } from '../exchange/relay.js'
import type { Call } from './call.js'
import type { Launcher } from './launcher.js'

/** A Terraform command, with its directory, environment and signals. */
export interface TerraformCall<Kind extends Call = Call> {
  /** The private directory that has the run's launchers and their calls. */
  exchange: string
  /** The real executable. */
  file: string
  args: string[]
  call: Kind
  /** Where the call was made. */
  cwd: string
  /** Where Terraform works, after any `-chdir`. */
  directory: string
  env: NodeJS.ProcessEnv
  cancel: AbortSignal
  cutOff: AbortSignal
  /** With `cleanup`: receives what the call does, from the ledger or from Terraform's output. */
  witness?: {
    happened?(event: LedgerEvent): void
    printed(chunk: Buffer): void
    complained?(chunk: Buffer): void
  }
}

/** An invocation that a launcher has handed to the run. */
export interface CallRequest<Kind extends Call = Call> extends TerraformCall<Kind> {
  launcher: Launcher
  relay: Relay
  /** The unit, if Terragrunt has said which it is. */
  place?: StackPlace
}

/** Carries out a call, and resolves to its exit code. */
export type Serve = (request: CallRequest) => Promise<number>

export function callerOf({ launcher, directory, env }: CallRequest): Caller {
  return launcher.remember('caller', () => findCaller(directory, env, launcher.pid))
}
