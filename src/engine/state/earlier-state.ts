// State that an earlier run could not save. Applying over it would fork the state, and pushing it
// over later work would lose that.
import path from 'node:path'
import { isOnlyInState } from '../../platforms/traits.js'
import { refuse } from '../../policy/model.js'
import { UserError } from '../../support/errors.js'
import { textAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import type { State, StateInstance } from '../../terraform/state/state.js'
import { haltOn } from '../halt.js'
import { learnPlanSecrets } from '../learn-secrets.js'
import type { StackRun } from '../stack-run.js'
import { mergeByHand, saveByHand } from './rescue.js'
import { enterUnsaved, saveState, UNSAVED } from './unsaved.js'

/** `restored` is the plain copy of `restore-state`. It comes before an `errored.tfstate`. */
export async function settleEarlierState(run: StackRun, restored?: string): Promise<void> {
  const { stack, ledger, settings } = run
  if (restored !== undefined) await settle(run, restored, settings.restoreState ?? '')
  const file = stack.state.unsavedFile
  if (file === undefined) return
  if (settings.command !== 'plan') return settle(run, file, file)
  ledger.notice(
    'warning',
    `${file} holds state that an earlier apply could not save, so this plan may be wrong.`,
  )
}

async function settle(run: StackRun, file: string, name: string): Promise<void> {
  const { state } = run.stack
  const isRestored = file !== state.unsavedFile
  const unsaved = state.readUnsaved(file)
  const detail = `An earlier apply left the state that it could not save in ${path.basename(name)}.`
  const errors = [{ ...UNSAVED, detail }]
  const halt = async (reason: string, advise: () => ReturnType<typeof mergeByHand>) =>
    haltOn(run, [[await enterUnsaved(run, errors, file), refuse(reason, advise())]])
  if (state.isEncrypted(file)) return saveState(run, errors, file)
  if (isRestored && !unsaved?.lineage && !unsaved?.instances[0]) {
    throw new UserError(
      `"restore-state" is ${name}, which is not a state file. Nothing was applied.`,
    )
  }

  const saved = await state.read()
  const isSameStack = unsaved?.lineage !== undefined && unsaved.lineage === saved.lineage
  // The state of a first apply gets its lineage only when it is saved.
  const isOlder = unsaved?.lineage
    ? isSameStack && unsaved.serial < saved.serial
    : saved.instances[0]
  if (unsaved && isOlder && lackedBy(saved, unsaved).length === 0) {
    const text = `${name} is older than the state in the backend. Delete it if it has been dealt with.`
    run.ledger.notice('warning', text)
    return
  }
  // An empty backend would take any state, even that of another workspace, so it takes a person's word.
  if (!unsaved || !(isSameStack || (isRestored && saved.instances.length === 0))) {
    const reason = 'Nothing shows that it belongs to this backend and workspace.'
    throw await halt(reason, () => saveByHand(run, file))
  }
  if (isOlder && saved.instances[0]) {
    const lacked = listSome(lackedBy(saved, unsaved).map(({ address }) => address))
    throw await halt(`The backend has been written since, and lacks its ${lacked}.`, () =>
      mergeByHand(name),
    )
  }
  // Each save that fails raises the serial, so a higher one does not show that the file is later.
  const live = await stillThere(run, lackedBy(unsaved, saved))
  if (live.length > 0) {
    const reason = `Pushing it would drop ${listSome(live)} from state, which may have been created since.`
    throw await halt(reason, () => mergeByHand(name))
  }
  return saveState(run, errors, file)
}

/** The objects that `other` records and `state` does not. */
function lackedBy(state: State, other: State): StateInstance[] {
  const keyOf = ({ address, values }: StateInstance) => `${textAt(values, 'id') ?? ''} ${address}`
  const known = new Set(state.instances.map(keyOf))
  return other.instances.filter(
    (one) => one.mode === 'managed' && !isOnlyInState(one.type) && !known.has(keyOf(one)),
  )
}

/** The addresses of those that are not seen to be gone, as what the apply has destroyed is. */
async function stillThere(run: StackRun, instances: StateInstance[]): Promise<string[]> {
  const targets = [...new Set(instances.flatMap((one) => (one.deposed ? [] : one.address)))]
  if (targets.length === 0) return []
  const planned = await run.stack.plan({ targets, refreshOnly: true, quiet: true })
  await learnPlanSecrets(run, planned)
  if (planned.errors.length > 0) return targets
  const { resources } = await planned.plan.details()
  return targets.filter((target) => resources.some(({ address }) => address === target))
}
