// `cleanup: true`. After the tests, destroys each stack that they left, the latest first. Each
// destroy runs in its own process, so a post step can wait for it and then do the rest.
import { spawn } from 'node:child_process'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { difference } from 'es-toolkit/array'
import { readLines } from '../../diagnose/log/lines.js'
import { offerUnsaved } from '../../engine/backend/export-unsaved.js'
import { PREVENT_DESTROY } from '../../engine/failures/next-step.js'
import { advice, wordAdvice } from '../../messages/advice.js'
import { frontEnd } from '../../messages/inputs.js'
import { ANYWHERE } from '../../messages/place.js'
import { reason, type Reason, type ReasonCode } from '../../messages/reasons.js'
import { failureStop, refusalOf } from '../../record/ledger.js'
import type { Cleanup } from '../../record/record.js'
import { Halt, type Run } from '../../runtime/runtime.js'
import { relativePath } from '../../settings/settings.js'
import { listProcesses } from '../../support/process-table.js'
import { signalProcess } from '../../support/processes.js'
import { onAbort } from '../../support/signals.js'
import { textEvent } from '../../terraform/events/events.js'
import { unsavedCopyOf } from '../exchange/settings.js'
import { notedCalls, claimsOf, needsCleanup, type Claim } from './claims.js'
import { HURRY_SIGNAL, resultSoFar } from './destroy.js'
import { notes, results, type DestroyResult } from './notes.js'

const POLL_MS = 100

/** For these reasons no destroy is advised: it could delete objects that are not the suite's. */
const IN_DOUBT = new Set<ReasonCode | undefined>([
  'cleanup-start-unknown',
  'cleanup-end-unknown',
  'cleanup-written-by-another',
])
/** For these reasons the objects must be deleted by hand: a destroy would not be enough. */
const BEYOND_DESTROY = new Set<ReasonCode | undefined>([
  'cleanup-not-in-state',
  'cleanup-needed-by-spared',
  'cleanup-state-unsaved',
])

/**
 * Runs the tests, then cleans up. If the tests fail, that remains the run's error. If they pass,
 * the run still fails unless everything that they created is gone.
 */
export async function cleaningUp(run: Run, exchange: string, tests: () => Promise<void>) {
  try {
    await tests()
  } catch (error) {
    await cleanUp(run, exchange)
    throw error
  }
  const left = await cleanUp(run, exchange)
  if (left > 0) throw new Halt(failureStop('permanent', reason('cleanup-incomplete', left)))
}

/** Resolves to the number of stacks that still have objects of the suite's. */
async function cleanUp(run: Run, exchange: string): Promise<number> {
  const { ledger, runtime } = run
  const reported = (id: string) => ledger.all('cleanup-reported').findLast((one) => one.id === id)
  const claims = claimsOf(notedCalls(notes(exchange).read()))
    .filter(needsCleanup)
    .reverse()
  const open = claims.filter(({ id }) => !reported(id)?.isFinal)
  // Record every stack as unfinished first, in case this process is killed before reaching it.
  for (const claim of open) {
    const soFar = { ...resultSoFar(exchange, claim), obstacle: reason('cleanup-under-way') }
    const entry = { ...entryOf(run, claim, soFar), status: 'unfinished' } as const
    ledger.append({ type: 'cleanup-reported', id: claim.id, isFinal: false, entry })
  }
  for (const claim of open) {
    const obstacle = obstacleOf(claim)
    const result = obstacle ? undefined : await destroy(run, exchange, claim)
    const why = runtime.cutOff.aborted
      ? reason('cleanup-out-of-time')
      : reason('cleanup-failed', 'Its process ended with no result.')
    await enter(
      run,
      exchange,
      claim,
      result ?? { ...resultSoFar(exchange, claim), obstacle: obstacle ?? why },
    )
  }
  return claims.filter(({ id }) => reported(id)?.entry?.status === 'left').length
}

function obstacleOf({ doubt, last, apply }: Claim): Reason | undefined {
  if (doubt === 'had-objects') return reason('cleanup-had-objects')
  return last.end?.isUnsaved ? reason('cleanup-state-unsaved') : apply?.end?.obstacle
}

/** Destroys a claim in a child process. Undefined if time ran out before it started, or it died. */
async function destroy(
  run: Run,
  exchange: string,
  claim: Claim,
): Promise<DestroyResult | undefined> {
  const { clock, cutOff, log, env } = run.runtime
  // These arguments also identify the process, for `running`.
  const args = ['--cleanup', exchange, claim.id, frontEnd]
  const mailbox = results(exchange, claim.id)
  const running = () => listProcesses().filter(({ command }) => command.includes(args.join(' ')))
  const hurry = () => running().forEach(({ pid }) => signalProcess(pid, HURRY_SIGNAL))
  log.group(`Cleanup of ${nameOf(run, claim.last.home)}`)
  const stopListening = onAbort(cutOff, hurry)
  // In a post step, the destroy that the main step started may still be running.
  while (running().length > 0) await clock.sleep(POLL_MS)
  if (!mailbox.isUsed && !cutOff.aborted) {
    // `cleanup.js` is next to this module in the bundle.
    const program = path.format({
      dir: path.dirname(fileURLToPath(import.meta.url)),
      base: 'cleanup.js',
    })
    const child = spawn(process.execPath, [program, ...args], {
      ...{ cwd: exchange, env, detached: true },
      stdio: ['ignore', 'pipe', 'ignore'],
    })
    child.on('error', (error) => log.info(error.message))
    for await (const lines of readLines(child.stdout, 'utf-8')) {
      log.output(textEvent(lines.join('\n')))
    }
  }
  stopListening()
  log.endGroup()
  return mailbox.read()[0]
}

async function enter(
  run: Run,
  exchange: string,
  claim: Claim,
  result: DestroyResult,
): Promise<void> {
  const { ledger, runtime } = run
  const { record, secrets = [], destroyed, left, obstacle } = result
  const entry = entryOf(run, claim, result)
  runtime.secrets.add(secrets)
  for (const failure of record?.failures ?? []) {
    const evidence = [
      `It happened while cleanup was destroying the stack in ${entry.stack}.`,
      ...failure.evidence,
    ]
    const relayed = { ...failure, evidence, test: entry.test }
    ledger.append({ type: 'failure-relayed', id: ledger.nextFailureId, entry: relayed })
  }
  for (const { level, text } of record?.notices ?? [])
    ledger.notice(level, `${entry.stack}: ${text}`)
  if (obstacle && entry.status === 'left') {
    entry.stateFile = await offerState(run, exchange, claim, result)
    entry.nextStep = nextStepOf(run, claim, result, entry)
  }
  const isNews = destroyed.length + left.length > 0 || obstacle !== undefined
  ledger.append({
    type: 'cleanup-reported',
    id: claim.id,
    isFinal: true,
    entry: isNews ? entry : null,
  })
}

function entryOf(
  run: Run,
  claim: Claim,
  { destroyed, left, spared, obstacle }: DestroyResult,
): Cleanup {
  const { workspace, test = claim.apply?.test } = claim.last
  for (const address of [...destroyed, ...left]) run.runtime.secrets.addresses.add(address)
  const why = obstacle ?? (spared.length > 0 ? reason('cleanup-not-created') : undefined)
  const isUntouched = obstacle ? claim.doubt === 'had-objects' : destroyed.length === 0
  return {
    ...{ stack: nameOf(run, claim.last.home), workspace, test, destroyed, left },
    status: isUntouched ? 'untouched' : obstacle ? 'left' : 'destroyed',
    ...(why ? refusalOf(why) : { refusal: null, refusalCode: null }),
    ...{ stateFile: null, nextStep: null },
  }
}

/** A stack's relative path. Absolute if it is outside the workspace, as a test's copy is. */
function nameOf({ settings }: Run, home: string): string {
  const name = relativePath(settings.root, home)
  return name.startsWith('../') ? home : name
}

/** Exports a leftover state. Remote state stays in its backend, and is never copied in clear. */
async function offerState(
  run: Run,
  exchange: string,
  claim: Claim,
  { state, obstacle }: DestroyResult,
) {
  if (obstacle?.code === 'cleanup-not-in-state') return null
  const isLocal = claim.last.stateFile !== undefined
  const isSafe = run.settings.statePassphrase !== undefined && !IN_DOUBT.has(obstacle?.code)
  if (state === undefined || !(isLocal || isSafe || state.endsWith('errored.tfstate'))) return null
  const place = unsavedCopyOf(exchange, claim.last.home)?.file
  return (await offerUnsaved(run, state, place)) ?? null
}

function nextStepOf(run: Run, claim: Claim, result: DestroyResult, entry: Cleanup) {
  const { left, spared, obstacle } = result
  const { engine, workspace, stateFile, directory, home, isOfTestFile = false } = claim.last
  const stack = {
    name: entry.stack,
    isUnit: directory !== home && directory.includes('.terragrunt'),
  }
  const place = {
    ...ANYWHERE,
    engine,
    workspace,
    directory: nameOf(run, result.directory ?? home),
    stack,
  }
  if (IN_DOUBT.has(obstacle?.code)) return wordAdvice(advice('check-before-destroy'), place)
  const own = difference(left, spared)
  const file = stateFile === undefined ? null : entry.stateFile
  if (BEYOND_DESTROY.has(obstacle?.code) || (stateFile !== undefined && file === null))
    return wordAdvice(advice('delete-by-hand', own), place)
  const isEncrypted = run.settings.statePassphrase !== undefined
  const targets = spared.length > 0 ? own : []
  const commands =
    file === null
      ? advice('destroy-in-backend', targets)
      : advice('destroy-from-file', file, { isEncrypted, isOfTestFile }, targets)
  // With `prevent_destroy` still set, the advised commands would fail as the cleanup did.
  const isPrevented = result.record?.failures.some(({ rule }) => rule === PREVENT_DESTROY)
  const first = { ...advice('lift-prevent-destroy'), followedBy: commands }
  return wordAdvice(isPrevented ? first : commands, place)
}
