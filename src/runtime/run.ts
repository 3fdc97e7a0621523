import { statSync } from 'node:fs'
import { createClassifier } from '../diagnose/classify.js'
import { Budget } from './budget.js'
import { loadUserRules } from '../settings/rules-file.js'
import type { Settings } from '../settings/settings.js'
import type { Clock } from '../support/clock.js'
import { messageOf, UserError } from '../support/errors.js'
import { Scratch } from '../support/scratch.js'
import { graceAfter, onAbort } from '../support/signals.js'
import { formatDuration } from '../support/text.js'
import { CommandError, describeDiagnostic } from '../terraform/cli/cli.js'
import { valuesOf } from '../terraform/cli/flags.js'
import { Halt, type Context } from '../engine/stack-run.js'
import type { Host } from './host.js'
import { Journal } from '../record/ledger.js'
import type { RunRecord, Stop } from '../record/record.js'
import { Secrets } from '../secrets/secrets.js'
import { Transcript } from './transcript.js'

/** What every command has, whether it runs Terraform itself or a test suite that does. */
export interface Frame extends Omit<Context, 'stack' | 'platforms'> {
  scratch: Scratch
}

/** Runs `work` with a log, a budget and a time limit, and turns however it ends into a record. */
export async function runInFrame(
  settings: Settings,
  host: Host,
  clock: Clock,
  work: (frame: Frame) => Promise<void>,
): Promise<RunRecord> {
  const secrets = new Secrets(host.log)
  const log = new Transcript(host.log, secrets, host.cancel)
  const journal = new Journal(settings, secrets, log, clock)
  const finished = new AbortController()
  const cancel = cancellation(settings, host, clock, finished.signal)
  const overdue = graceAfter(host.cancel, LONG_TEXT_GRACE_MS)
  const stopWatching = onAbort(host.hurry, () => {
    secrets.releaseMasks()
    host.provisional?.(journal.record(CANCELLED))
  })
  onAbort(cancel, () => log.info(`${messageOf(cancel.reason)} Stopping, once state is safe.`))
  let scratch: Scratch | undefined
  let stop: Stop | null = null
  try {
    learnGivenSecrets(secrets, settings, host.env)
    requireDirectory(settings)
    const classify = createClassifier(await loadUserRules(settings))
    const budget = new Budget(settings.recoveryTimeout, clock)
    const { env, hurry } = host
    const confirm = host.confirm?.bind(host)
    scratch = new Scratch()
    await work({
      settings,
      classify,
      clock,
      budget,
      journal,
      secrets,
      log,
      cancel,
      hurry,
      confirm,
      env,
      scratch,
    })
  } catch (error) {
    stop = stopFor(error, cancel)
  } finally {
    finished.abort()
    log.endGroup()
    secrets.releaseMasks()
    await log.flushed()
    scratch?.dispose()
    await secrets.redactAhead([stop, journal.failures, journal.facts], () => !overdue.aborted)
    stopWatching()
  }
  return journal.record(stop)
}

/** How long after a cancellation the very long texts of a record are still redacted whole. */
const LONG_TEXT_GRACE_MS = 3000

const CANCELLED: Stop = { kind: 'cancelled', message: 'The run was cancelled.' }

function cancellation({ timeout }: Settings, host: Host, clock: Clock, finished: AbortSignal) {
  const controller = new AbortController()
  onAbort(host.cancel, () => controller.abort(new Halt(CANCELLED)))
  if (timeout !== undefined) {
    const message = `The run reached its "timeout" of ${formatDuration(timeout / 1000)}.`
    void clock.sleep(timeout, finished).then(() => {
      if (!finished.aborted) controller.abort(new Halt({ kind: 'timeout', message }))
    })
  }
  return controller.signal
}

function stopFor(error: unknown, cancel: AbortSignal): Stop {
  if (error instanceof Halt) return error.stop
  if (cancel.reason instanceof Halt) return cancel.reason.stop
  if (error instanceof UserError) return { kind: 'bad-input', message: error.message }
  if (error instanceof CommandError) {
    const classify = createClassifier()
    const [first] = error.errors
    const message = error.errors.map(describeDiagnostic).join('\n')
    return { kind: 'failure', class: first ? classify(first).class : 'unknown', message }
  }
  return { kind: 'internal', message: messageOf(error) }
}

function learnGivenSecrets(secrets: Secrets, settings: Settings, env: NodeJS.ProcessEnv): void {
  const ofInit = ['backend-config', 'var'].flatMap((name) => valuesOf(settings.initArgs, name))
  const given = [...settings.backendConfig, ...settings.vars, ...ofInit]
  const assignments = given.map((line) => {
    const [name = '', ...value] = line.split('=')
    return [name.trim(), value.join('=').trim()] as const
  })
  const { targets, replace, taint } = settings
  for (const address of [...targets, ...replace, ...taint]) secrets.addresses.add(address)
  secrets.addNamed([...Object.entries(env), ...assignments])
  secrets.addCredentials([settings.planPassphrase ?? '', settings.githubToken ?? ''])
}

function requireDirectory({ directory, workingDirectory }: Settings): void {
  if (statSync(directory, { throwIfNoEntry: false })?.isDirectory()) return
  throw new UserError(
    `"working-directory" is ${workingDirectory}, but there is no directory ${directory}.`,
  )
}
