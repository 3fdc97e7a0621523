import { statSync } from 'node:fs'
import { compact } from 'es-toolkit/array'
import { input } from '../messages/inputs.js'
import { reason } from '../messages/reasons.js'
import { noticeOf, recordOf } from '../record/derive.js'
import { LEDGER_VERSION, type LedgerEvent } from '../record/events.js'
import { keepInFile, ledgerFileIn, readLedgerFile } from '../record/ledger-file.js'
import { failureStop, Ledger } from '../record/ledger.js'
import type { RunRecord, Stop } from '../record/record.js'
import { redactRecord } from '../record/redact.js'
import { Secrets } from '../secrets/secrets.js'
import { loadRulesFile } from '../settings/rules-file.js'
import { relativePath, type Settings } from '../settings/settings.js'
import type { Clock } from '../support/clock.js'
import { messageOf, UserError } from '../support/errors.js'
import { Scratch } from '../support/scratch.js'
import { graceAfter, onAbort } from '../support/signals.js'
import { valuesOf } from '../terraform/arguments/flags.js'
import { CommandError } from '../terraform/cli/cli.js'
import { Budget } from './budget.js'
import type { Host } from './host.js'
import { Halt, type Run } from './runtime.js'
import { CANCELLED, signalsOf } from './stopping.js'
import { Transcript } from './transcript.js'

/**
 * Runs `work` with a log, a scratch directory, a budget, a ledger and a time limit of its own, and
 * turns however it ends into a record. Any number of runs may go on at once in one process.
 */
export async function runRecorded(
  settings: Settings,
  host: Host,
  clock: Clock,
  work: (run: Run) => Promise<void>,
): Promise<RunRecord> {
  const secrets = new Secrets(host.log, host.knownSecrets)
  const log = new Transcript(host.log, secrets, host.cancel)
  const ledger = openLedger(settings, clock, log, host.inherited)
  const ending = (stop: Stop | null): LedgerEvent => {
    const address = ledger.all('failure-stopped')[0]?.address ?? null
    return { type: 'run-ended', at: clock.now(), stop, address }
  }
  const finished = new AbortController()
  const { cancel, cutOff } = signalsOf(settings, host, { clock, ledger }, finished.signal)
  const overdue = graceAfter(host.cancel, LONG_TEXT_GRACE_MS)
  const lastCalls = compact([host.lastCall, host.inherited && graceAfter(cutOff, TIDYING_MS)])
  const stopWatching = onAbort(AbortSignal.any(lastCalls), () => {
    secrets.releaseMasks()
    host.provisional?.(redactRecord(recordOf([...ledger.events, ending(CANCELLED)]), secrets))
  })
  if (!host.inherited) {
    onAbort(cancel, () => log.info(`${messageOf(cancel.reason)} Stopping, once state is safe.`))
  }
  let scratch: Scratch | undefined
  let stop: Stop | null = null
  try {
    learnGivenSecrets(secrets, settings, host.env)
    scratch = host.inherited ? Scratch.inherit(host.inherited) : Scratch.create()
    keepInFile(ledger, ledgerFileIn(scratch.directory), secrets)
    host.begun?.(scratch)
    if (!host.inherited) requireDirectory(settings)
    // A post step must wait for Terraform even if a later step has removed the rules file.
    const rulesFile = await loadRulesFile(settings).catch((error: unknown) => {
      if (!host.inherited) throw error
      return { rules: [], records: [] }
    })
    const budget = new Budget(settings.recoveryTimeout, clock)
    const { env, forceStop, journals } = host
    const confirm = host.confirm?.bind(host)
    const signals = { cancel, cutOff, forceStop }
    const runtime = { clock, env, log, secrets, scratch, confirm, journals, ...signals }
    await work({ runtime, settings, rulesFile, budget, ledger })
  } catch (error) {
    stop = await stopFor(error, cancel)
    // `stop` only says that the run was cancelled, so report any other error as a notice.
    if (host.inherited && !(error instanceof Halt)) {
      ledger.notice('warning', `The run could not be finished: ${messageOf(error)}`)
    }
  }
  finished.abort()
  log.endGroup()
  secrets.releaseMasks()
  await log.flushed()
  ledger.append(ending(stop))
  scratch?.dispose()
  const record = recordOf(ledger.events)
  await secrets.redactAhead({ ...record, outputs: {} }, () => !overdue.aborted)
  stopWatching()
  return redactRecord(record, secrets)
}

/** A ledger whose notices and steps also go to the log. */
function openLedger(settings: Settings, clock: Clock, log: Transcript, inherited?: string): Ledger {
  const { command, label, root, directory, stack } = settings
  const ledger = new Ledger()
  const about = { command, label, workingDirectory: relativePath(root, stack?.home ?? directory) }
  const hidesValues = settings.planDetail === 'addresses' || undefined
  if (inherited) for (const event of readLedgerFile(ledgerFileIn(inherited))) ledger.append(event)
  else
    ledger.append({
      type: 'run-started',
      version: LEDGER_VERSION,
      at: clock.now(),
      ...about,
      hidesValues,
    })
  ledger.follow((event) => {
    const notice = noticeOf(event)
    if (notice) log.info(notice.text)
    if (event.type === 'step-taken' && !event.isQuiet) {
      log.info(`${event.address ?? event.phase}: ${event.text}`, event.address)
    }
  })
  return ledger
}

/** How long a post step has left to repair state once the providers have been killed. */
export const TIDYING_MS = 60_000

/** How long after a cancellation very long texts are still redacted in full, instead of cut. */
const LONG_TEXT_GRACE_MS = 3000

async function stopFor(error: unknown, cancel: AbortSignal): Promise<Stop> {
  if (error instanceof Halt) return error.stop
  if (cancel.reason instanceof Halt) return cancel.reason.stop
  if (error instanceof UserError) return { kind: 'bad-input', message: error.message }
  if (!(error instanceof CommandError)) return { kind: 'internal', message: messageOf(error) }
  const { errors, message } = error
  const { createClassifier } = await import('../diagnose/classify.js')
  const verdict = errors[0] && createClassifier()(errors[0])
  return failureStop(verdict?.class ?? 'unknown', reason('command-failed', message))
}

function learnGivenSecrets(secrets: Secrets, settings: Settings, env: NodeJS.ProcessEnv): void {
  const { backendConfig, vars, initArgs, planArgs, targets, replace, taint } = settings
  const ofInit = ['backend-config', 'var'].flatMap((name) => valuesOf(initArgs, name))
  const given = [...backendConfig, ...vars, ...valuesOf(planArgs, 'var'), ...ofInit]
  const assignments = given.map((line) => {
    const [name = '', ...value] = line.split('=')
    return [name.trim(), value.join('=').trim()] as const
  })
  for (const address of [...targets, ...replace, ...taint]) secrets.addresses.add(address)
  secrets.addNamed([...Object.entries(env), ...assignments])
  const { planPassphrase = '', statePassphrase = '', githubToken = '' } = settings
  secrets.addCredentials([planPassphrase, statePassphrase, githubToken])
}

function requireDirectory({ directory, workingDirectory }: Settings): void {
  if (statSync(directory, { throwIfNoEntry: false })?.isDirectory()) return
  throw new UserError(
    `${input('working-directory')} is ${workingDirectory}, but there is no directory ${directory}.`,
  )
}
