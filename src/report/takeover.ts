import type { FailureRecord } from '../record/record.js'

/** Whether its differences were written to the object. A patch stays, though the run then stops. */
export function wasTakenOver({ status, recovery, actions }: FailureRecord): boolean {
  return status !== 'stopped' || (recovery === 'patch' && actions.length > 0)
}
