import { difference } from 'es-toolkit/array'
import { advice, type Advice } from '../../messages/advice.js'
import { wordReason } from '../../messages/reasons.js'
import { liveObject } from '../../platforms/observation.js'
import { decide } from '../../policy/decide.js'
import { intervenes } from '../../policy/model.js'
import { isOrphan } from '../../policy/status.js'
import { messageOf } from '../../support/errors.js'
import { execute } from '../act/execute.js'
import { ownImport } from '../act/own-record.js'
import { isUnsaved } from '../backend/export-unsaved.js'
import type { Failure } from '../failure.js'
import { noteAdvice } from '../failures/enter.js'
import { refusedAmong } from '../failures/halt.js'
import type { StackRun } from '../stack-run.js'

/**
 * When a run stops early, imports the objects that it created but state lacks. Otherwise the next
 * run would fail with "already exists", and could not tell who created them.
 */
export async function importOrphans(run: StackRun, failures: readonly Failure[]): Promise<void> {
  const { ledger, settings } = run
  const orphans = failures.filter(
    ({ status }) => status && isOrphan(status) && status.target.importId,
  )
  if (orphans.length === 0 || isUnsaved(ledger) || !settings.recover.includes('import')) return

  const warn = (failure: Failure, why: string, given?: Advice) => {
    const address = failure.address ?? ''
    const nextStep = given ?? advice('run-again-listed', address, 'adopt')
    const cause = run.runtime.forceStop.aborted ? 'The run was cancelled, and time ran out.' : why
    ledger.notice('warning', `${address} could not be recorded in state. ${cause}`)
    noteAdvice(run, failure, 'caution', nextStep)
  }
  try {
    const decided = await decideOnOrphans(run, orphans)
    const refused = [...refusedAmong(decided), ...(await execute(run, decided)).refused]
    for (const [failure, refusal] of refused)
      warn(failure, wordReason(refusal.reason), refusal.nextStep)
    const failed = refused.map(([one]) => one)
    for (const failure of difference(decided, failed)) {
      if (ledger.all('recovery-begun').every(({ id }) => id !== failure.id)) {
        ledger.about(failure, { type: 'recovery-begun', recovery: 'import' })
      }
    }
  } catch (error) {
    for (const failure of orphans) warn(failure, messageOf(error))
  }
}

/** Decides on the orphans that state still lacks, and whose objects are still the same ones. */
async function decideOnOrphans(run: StackRun, orphans: readonly Failure[]): Promise<Failure[]> {
  const { forceStop } = run.runtime
  forceStop.throwIfAborted()
  const { instances } = await run.stack.state.read()
  const missing = orphans.flatMap((failure) =>
    failure.status && instances.every(({ address }) => address !== failure.address)
      ? { failure, earlier: failure.status }
      : [],
  )
  const targets = missing.map(({ earlier }) => earlier.target)
  const observations = await run.platforms.observe(targets, forceStop)

  const decided: Failure[] = []
  for (const [index, { failure, earlier }] of missing.entries()) {
    const observation = observations[index]
    const uid = liveObject(earlier.observation)?.uid
    if (observation?.kind !== 'present' || observation.object.uid !== uid) continue
    const status = { ...earlier, observation }
    // Ignore a failure here: the import itself will fail the same way, and report why.
    const { dropped = [] } = (await ownImport(run, status.change, '').catch(() => undefined)) ?? {}
    const trigger = { kind: 'stopping', losesArguments: dropped.length > 0 } as const
    const decision = decide(status, trigger, run.settings)
    if (intervenes(decision)) decided.push({ ...failure, status, decision })
  }
  return decided
}
