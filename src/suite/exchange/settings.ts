// The settings that a run gives to each of its calls.
import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import path from 'node:path'
import { pick } from 'es-toolkit/object'
import type { Run } from '../../runtime/runtime.js'
import {
  DEFAULT_ATTEMPTS,
  forStack,
  parseSettings,
  relativePath,
  type Settings,
  type StackPlace,
  type UnsavedCopy,
} from '../../settings/settings.js'
import { unsavedName } from '../../terraform/state/unsaved-name.js'
import { topic } from './mailbox.js'
import { stackPlaceOf } from './place.js'

/** The inputs that hold for each call. No token or passphrase is among them. */
const SHARED = [
  ...(['root', 'recover', 'adopt', 'keep', 'maxAttempts', 'maxStages', 'recoveryTimeout'] as const),
  ...(['planDetail', 'rules', 'kubeconfig', 'kubeContext', 'historyFile', 'assumeAbsent'] as const),
  'protect' as const,
]

interface Shared extends Pick<Settings, (typeof SHARED)[number]> {
  /** The run's own working directory. */
  base: string
  openedAt: number
  /** The job's own `TF_WORKSPACE`, which a rerun has too. */
  jobWorkspace?: string
  /** Where unsaved state is copied. The folder is created only when that first happens. */
  unsaved: { folder: string; isEncrypted: boolean }
}

export type CallSettings = Settings & Shared & { stack: StackPlace }

const sharedSettings = topic<Shared>('settings')

export function shareSettings(exchange: string, { settings, runtime }: Run): void {
  // In a suite, "max-attempts" counts reruns. A low value must not stop retries within a call.
  const least = settings.command === 'run' ? DEFAULT_ATTEMPTS : 0
  sharedSettings(exchange).send({
    ...pick(settings, SHARED),
    maxAttempts: Math.max(settings.maxAttempts, least),
    base: settings.directory,
    // By the file system's clock, which also dates the directories that a suite makes.
    openedAt: statSync(exchange).mtimeMs,
    jobWorkspace: runtime.env.TF_WORKSPACE,
    unsaved: {
      folder: path.join(
        path.dirname(runtime.scratch.directory),
        `tf-recover-state-${randomUUID()}`,
      ),
      isEncrypted: settings.statePassphrase !== undefined,
    },
  })
}

/** Where to copy a stack's unsaved state. It is the path that the call's advice has named. */
export function unsavedCopyOf(exchange: string, stack: string): UnsavedCopy | undefined {
  const [shared] = sharedSettings(exchange).read()
  return shared && copyFor(shared, stack)
}

function copyFor({ root, base, unsaved: { folder, isEncrypted } }: Shared, stack: string) {
  const directory = stack === '.' ? undefined : relativePath(root, path.resolve(base, stack))
  return { file: path.join(folder, unsavedName(directory, isEncrypted)), isEncrypted }
}

/** The settings of a call in `directory`; undefined if the run is over. */
export function settingsFor(
  exchange: string,
  directory: string,
  place?: StackPlace,
): CallSettings | undefined {
  try {
    const [shared] = sharedSettings(exchange).read()
    if (!shared) return undefined
    const own = { command: 'apply', init: 'false', 'working-directory': directory }
    const stack = place ?? stackPlaceOf(directory, shared.base)
    return {
      ...parseSettings(own, shared.root),
      ...shared,
      ...forStack(stack.name, shared),
      stack,
      unsavedCopy: copyFor(shared, stack.name),
    }
  } catch {
    return undefined
  }
}
