import { advice } from '../messages/advice.js'
import { reason } from '../messages/reasons.js'
import type { Recovery } from '../settings/settings.js'
import { refuse, type Policy, type Refusal } from './model.js'

/** Refuses unless the `recover` input allows every recovery in `needed`. */
export function refuseUnlessAllowed(
  { recover }: Pick<Policy, 'recover'>,
  ...needed: Recovery[]
): Refusal | undefined {
  const lacking = needed.find((one) => !recover.includes(one))
  return (
    lacking && refuse(reason('recovery-not-allowed', lacking), advice('allow-recovery', lacking))
  )
}
