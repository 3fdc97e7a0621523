import { messageOf } from '../../support/errors.js'
import type { StackRun } from '../stack-run.js'

/**
 * Repairs the null identities that an apply left, on which every later plan and destroy would
 * fail. Returns the addresses.
 */
export async function repairIdentities(run: StackRun, touched: string[]): Promise<string[]> {
  const { stack, settings, ledger } = run
  const isAllowed = settings.recover.some((name) => name === 'import' || name === 'untaint')
  if (!isAllowed || touched.length === 0) return []
  try {
    const broken = (await stack.state.read()).instances
      .filter(({ address, nullIdentity }) => nullIdentity && touched.includes(address))
      .map(({ address }) => address)
    if (broken.length > 0) await stack.state.dropNullIdentities(broken)
    return broken
  } catch (error) {
    ledger.notice('warning', `State could not be checked or repaired: ${messageOf(error)}`)
    return []
  }
}
