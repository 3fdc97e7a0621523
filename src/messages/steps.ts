// What a recovery has done, in one past-tense sentence. The report has the codes as `actionCodes`.
import { formatDuration, listSome, plural } from '../support/text.js'
import { makerOf, word, type Message } from './catalogue.js'

const lasting = (ms: number) => formatDuration(ms / 1000)

export const STEPS = {
  waited: (ms: number, waitingFor: string) => `Waited ${lasting(ms)} for ${waitingFor}.`,
  paused: (ms: number, cause?: string) =>
    `Paused ${lasting(ms)}${cause ? ` for ${cause} to take effect` : ''} before trying again.`,
  reran: (ms: number, subject: string) => `Paused ${lasting(ms)}, then ran ${subject} again.`,
  'found-gone': () => 'Found that the object was already gone.',
  'found-ready': () => 'Found that the object was already ready.',
  'put-off': () => 'Postponed the wait, to apply first the changes that do not depend on it.',
  replanned: () => 'Planned again.',
  resumed: (changes: number, done: number) =>
    `Planned again, and found ${done} of the ${plural(changes, 'reviewed change')} already applied.`,
  'halved-parallelism': (to: number) => `Halved parallelism, to ${to}.`,
  'reinstalled-providers': () => 'Installed the providers again, without the shared plugin cache.',
  'planned-replacement': () => 'Planned to destroy the tainted object and create it again.',
  imported: (id: string) => `Imported it as ${id}.`,
  'imported-tainted': () => 'Imported it and marked it as tainted, so that the retry replaces it.',
  'imported-orphan': (isTainted: boolean) =>
    `Imported it${isTainted ? ' and marked it as tainted' : ''}, so that Terraform does not lose track of it.`,
  'imported-finished': (addresses: string[]) =>
    `Imported what Terraform had created and not saved: ${listSome(addresses)}.`,
  'dropped-destroyed': (addresses: string[]) =>
    `Removed from state what Terraform had destroyed: ${listSome(addresses)}.`,
  untainted: () => 'Untainted it, so that Terraform keeps the object.',
  'removed-again': () =>
    'Undid the import, by removing it from state. The object itself was not deleted.',
  'tainted-again': () => 'Marked it as tainted again.',
  'restored-values': () =>
    'Put its old values back in state, because the provider had saved those of the failed update.',
  'dropped-identity': () =>
    'Repaired state: the provider had left a null identity, which would break every later plan.',
  patched: (label: string) => `Merged your keys into the existing ${label}.`,
  forced: (label: string) =>
    `Took over the configured fields of ${label} from their other field manager.`,
  finished: (label: string) =>
    `Marked the operation on ${label} as complete, without running it again.`,
  'marked-failed': (label: string) => `Marked the pending operation on ${label} as failed.`,
  'released-lock': (id: string) =>
    `Released state lock ${id}, which this run's own Terraform had left.`,
  'released-earlier-lock': (id: string) =>
    `Released state lock ${id}, which an earlier run had left.`,
  'saw-lock-gone': () => 'Checked that the state lock is gone.',
  'pushed-state': (file: string) => `Pushed ${file} to the backend.`,
}

export type StepCode = keyof typeof STEPS
export type Step = Message<StepCode>

export const step = makerOf<typeof STEPS>()

export function wordStep(given: Step): string {
  return word(STEPS, given)
}
