// What became of an operation that was under way when a run stopped, and what the next run does.
import { input } from './inputs.js'

const CREATES_AGAIN =
  'Creates it again, which makes a duplicate or fails because the name is taken. Look for the object first, and import it if it exists.'

export const FATES = {
  done: ['It finished, and is saved in state.', 'Leaves it alone.'],
  'under-way': [
    'Terraform was still working on it when this report was written.',
    'Waits for the state lock, then plans from what Terraform has saved.',
  ],
  'state-unsaved': [
    'Its result is only in the unsaved state.',
    'Needs that state to be pushed first.',
  ],
  'state-unreadable': [
    'State could not be read to see how it ended.',
    'Plans it again. Read that plan before you apply it.',
  ],
  'may-exist': ['It is not in state, but may exist.', CREATES_AGAIN],
  'not-in-state': ['It was created{id}, but is not in state.', CREATES_AGAIN],
  'not-created': ['It was not created.', 'Tries to create it again.'],
  unfinished: [
    'It is in state, but its operation did not finish.',
    'Completes the operation, without replacing the object.',
  ],
  tainted: [
    'It is in state, marked as tainted.',
    `Destroys it, and creates it again, unless ${input('keep')} lists it.`,
  ],
  'may-not-be-ready': ['It is in state, but may not be ready.', 'Keeps it.'],
  'updated-in-part': [
    'It may be only partly updated, or not ready yet.',
    'Updates what still differs. If nothing does, it does not wait for the object to be ready.',
  ],
  'not-destroyed': ['It is still in state.', 'Destroys it, if it is still there.'],
  'old-destroyed': ['The old object was destroyed.', 'Creates the new one.'],
} as const

export type FateCode = keyof typeof FATES

const LOOKS_FOR_IT = 'Looks for it and imports it. Stops if it cannot tell whether it exists.'
const READS_IT = 'fails for as long as it is not ready.'

/** What the next run does instead, where this one keeps a journal. */
const WITH_JOURNAL: Partial<Record<FateCode, string>> = {
  'may-exist': LOOKS_FOR_IT,
  'not-in-state': 'Imports it, or stops if it cannot.',
  tainted:
    'Waits until it is ready and untaints it, if that is safe. Otherwise replaces it, or stops.',
  'may-not-be-ready': `Keeps it, and ${READS_IT}`,
  'updated-in-part': `Updates what still differs, and ${READS_IT}`,
}

/** `id` is the one that Terraform has announced for a new object. */
export function wordFate(fateCode: FateCode, id?: string, hasJournal = false) {
  const [fate, plain] = FATES[fateCode]
  const next = (hasJournal ? WITH_JOURNAL[fateCode] : undefined) ?? plain
  return { fateCode, fate: fate.replace('{id}', () => (id ? `, as ${id}` : '')), next }
}
