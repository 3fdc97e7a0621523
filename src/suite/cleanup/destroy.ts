// Destroys what the suite left in one state. It runs in its own process, which outlives the step.
import fs from 'node:fs'
import path from 'node:path'
import { difference, uniq } from 'es-toolkit/array'
import { probeLock } from '../../engine/backend/lock.js'
import { freeOwnLock } from '../../engine/backend/own-lock.js'
import { learnStateSecrets } from '../../engine/observe/learn-secrets.js'
import { runOn, type RealRun } from '../../engine/run/connect.js'
import { prepare, runJob } from '../../engine/run/job.js'
import { openStack } from '../../engine/run/open-stack.js'
import type { StackRun } from '../../engine/stack-run.js'
import { reason, type Reason } from '../../messages/reasons.js'
import { isOwnLock } from '../../policy/own-lock.js'
import { failureStop } from '../../record/ledger.js'
import type { Log } from '../../runtime/log.js'
import { Halt } from '../../runtime/runtime.js'
import { textIfThere } from '../../support/directory.js'
import { messageOf, UserError } from '../../support/errors.js'
import { mapStrings } from '../../support/json.js'
import { flagsNamed, withoutCliArgs } from '../../terraform/arguments/flags.js'
import { signalLaunch, untilEnded } from '../../terraform/cli/launch.js'
import type { SavedPlan } from '../../terraform/stack.js'
import { locationOf, stateFileOf } from '../../terraform/state/location.js'
import { settingsFor } from '../exchange/settings.js'
import { readCall } from '../shim/call.js'
import { ask } from '../shim/pass-through.js'
import type { TerraformCall } from '../shim/request.js'
import { runCall } from '../shim/run-call.js'
import {
  addressesIn,
  notedCalls,
  caughtUp,
  claimsOf,
  isSameState,
  leftLockOf,
  sortObjects,
  type Claim,
} from './claims.js'
import { StackCopy, type Recipe } from './copy.js'
import {
  copyOf,
  keptStateOf,
  notes,
  results,
  type StateReading,
  type DestroyResult,
} from './notes.js'
import { readingIn, readingOf } from './reading.js'
import { TestRun } from './test-run.js'

/** The signal that tells this process to kill its providers. */
export const HURRY_SIGNAL = 'SIGUSR2'

const LOCK_FILE = '.terraform.lock.hcl'

type Signals = Pick<TerraformCall, 'cancel' | 'cutOff'>

/** Destroys the claim `id`, and sends the result to its mailbox in the exchange directory. */
export async function destroyClaimed(exchange: string, id: string, log: Log, signals: Signals) {
  const claim = claimsOf(notedCalls(notes(exchange).read())).find((one) => one.id === id)
  if (!claim) return
  const destroy = new Destroy(exchange, claim)
  await destroy.run(log, signals).catch((error: unknown) => {
    const code = error instanceof UserError ? 'cleanup-test-unclear' : 'cleanup-failed'
    destroy.result.obstacle ??= reason(code, messageOf(error))
  })
  results(exchange, id).send(destroy.result)
}

class Destroy {
  /** The result so far, updated as the destroy proceeds. */
  readonly result: DestroyResult
  private readonly copy: StackCopy
  private test: TestRun | undefined

  constructor(
    private readonly exchange: string,
    private claim: Claim,
  ) {
    this.copy = new StackCopy(copyOf(exchange, claim.apply?.id ?? ''))
    this.result = resultSoFar(exchange, claim)
  }

  async run(log: Log, signals: Signals): Promise<void> {
    const { exchange, claim, result, copy } = this
    // If a call's shim was killed, its Terraform may still be running. Stop that first.
    for (const launch of claim.last.end ? [] : claim.last.launches) {
      signalLaunch(launch, 'SIGINT')
      await untilEnded(launch, signals.cancel)
    }
    const { recipe, needsInit } = await this.setUp()
    if (this.test && claim.seen.objects.every(({ type }) => this.test?.isMocked(type))) {
      Object.assign(result, { left: [], state: undefined })
      return
    }
    this.test?.writeProviders()
    const shared = settingsFor(exchange, claim.last.directory)
    if (!shared) throw new Error('The settings of its run cannot be read.')
    const { file, cwd, directory, flags } = recipe
    const env = { ...withoutCliArgs(recipe.env), TF_WORKSPACE: claim.last.workspace }
    const args = [...(cwd === directory ? [] : [`-chdir=${directory}`]), 'destroy']
    const request = {
      exchange,
      file,
      args,
      call: readCall(args, env),
      cwd,
      directory,
      env,
      ...signals,
    }
    const settings = {
      ...({ ...shared, directory, command: 'destroy', isOfScript: true } as const),
      ...{ init: needsInit, initArgs: flagsNamed('reconfigure', ['true']) },
      planArgs: this.test ? [] : flags,
    }
    const { record, secrets } = await runCall(request, settings, log, (run) => this.destroy(run))
    const shown = (text: string) => copy.withOriginalPaths(text)
    const isInCopy = shown(directory) !== directory
    const failures = record.failures.map((one) => (isInCopy ? { ...one, location: null } : one))
    const told = { failures, notices: record.notices }
    Object.assign(result, { secrets, record: mapStrings(told, shown, new Set()) })
    if (record.stop) {
      result.obstacle ??= signals.cancel.aborted
        ? reason('cleanup-out-of-time')
        : reason('cleanup-failed', shown(record.stop.message))
    }
    if (record.unsavedState !== null) result.state = record.unsavedState
    else if (result.obstacle && result.state === undefined) await this.pullState(request)
  }

  /** Picks where to destroy: the stack's own directory if unchanged, and otherwise the copy. */
  private async setUp(): Promise<{ recipe: Recipe; needsInit: boolean }> {
    const { copy, claim, result } = this
    const { stateFile, workspace } = claim.last
    const own = copy.inPlace()
    const isAtHome = (recipe: Recipe) =>
      stateFile === undefined ||
      result.state === stateFileOf(recipe.directory, { ...locationOf(recipe), workspace })
    if (own && !own.testRun && isAtHome(own)) return { recipe: own, needsInit: false }

    let recipe = copy.open()
    if (stateFile === undefined) return { recipe, needsInit: false }
    if (result.state === undefined) throw this.refuse(reason('cleanup-not-in-state', result.left))
    if (recipe.testRun) {
      this.test = await TestRun.open(recipe, recipe.testRun)
      const { directory } = this.test
      if (!fs.realpathSync(directory).startsWith(fs.realpathSync(copy.folder)))
        throw new UserError('the module of its run could not be copied')
      const locks = textIfThere(path.join(recipe.directory, LOCK_FILE))
      fs.writeFileSync(path.join(directory, LOCK_FILE), locks)
      result.directory = copy.withOriginalPaths(directory)
      recipe = { ...recipe, directory, cwd: directory }
    }
    // Make the copy use the local state file, whatever backend the configuration names.
    const link = stateFileOf(recipe.directory, { config: undefined, workspace })
    // `terraform.tfstate.d` may be a symlink to the original, so never delete files inside it.
    for (const name of ['terraform.tfstate', 'terraform.tfstate.d']) {
      fs.rmSync(path.join(recipe.directory, name), { recursive: true, force: true })
    }
    fs.mkdirSync(path.dirname(link), { recursive: true })
    fs.symlinkSync(result.state, link)
    const needsInit = this.test !== undefined || locationOf(recipe).config !== undefined
    const override = path.join(recipe.directory, 'zz_tf_recover_override.tf')
    if (needsInit) fs.writeFileSync(override, 'terraform {\n  backend "local" {}\n}\n')
    return { recipe, needsInit }
  }

  private async destroy(run: RealRun): Promise<void> {
    const { result, test } = this
    const { stack, ledger } = run
    await prepare(run)
    const now = await read(run)
    await learnStateSecrets(run)
    const left = leftLockOf(this.claim)
    const { lock } = left ? await probeLock(run, run.runtime.cancel) : {}
    const isLocked = left && lock && isOwnLock(lock, [left], stack.lock.ownHolder())
    // If state is empty, the suite's objects are gone, no matter who destroyed them.
    const isEmptied = now.objects.length === 0 && now.lineage === this.claim.seen.lineage
    const claim = caughtUp(this.claim, now, isLocked)
    const own = claim.own.filter((address) => !test?.isImported(address))
    if (claim.doubt && !isEmptied) throw this.refuse(reason(`cleanup-${claim.doubt}`))
    const { doomed, held, spared } = sortObjects({ ...claim, seen: now, own: isEmptied ? [] : own })
    Object.assign(result, { left: [...addressesIn(now), ...claim.lost], spared })
    if (isLocked) ledger.append({ type: 'lock-left', ...left })
    await freeOwnLock(run, 'apply')

    if (doomed.length > 0) {
      const variables = await test?.variables(run).catch((error: unknown) => {
        throw this.refuse(reason('cleanup-test-unclear', messageOf(error)))
      })
      if (variables) await stack.planLike({ variables }, 'destroy')
      // Use `-target` only if objects must be spared: a full destroy also removes the outputs.
      const args = { ...stack.args, scope: flagsNamed('target', doomed) }
      const scoped = spared.length > 0 ? runOn(run, openStack(run, stack.tool, args)) : run
      const checkPlan = (saved: SavedPlan) => this.checkPlan(run, saved, now, doomed)
      await runJob({ ...scoped, settings: { ...run.settings, init: false }, checkPlan }).finally(
        async () => {
          const remaining = addressesIn(await read(run))
          result.destroyed = difference(doomed, remaining)
          result.left = [...remaining, ...claim.lost]
        },
      )
    }
    if (held.length > 0) throw this.refuse(reason('cleanup-needed-by-spared', held))
    if (claim.lost.length > 0) throw this.refuse(reason('cleanup-not-in-state', claim.lost))
  }

  /** Checks the destroy plan before its apply. Terraform rejects it if state changes later. */
  private async checkPlan(run: StackRun, saved: SavedPlan, judged: StateReading, doomed: string[]) {
    if (!isSameState(judged, await read(run)))
      throw this.refuse(reason('cleanup-written-by-another'))
    if (this.result.spared.length === 0) return
    // A dependency that is in the configuration but not in state could widen the destroy.
    const { changes } = await saved.details()
    const deletes = changes.filter(({ mode, action }) => mode === 'managed' && action === 'delete')
    if (deletes.every(({ address }) => doomed.includes(address))) return
    throw this.refuse(reason('cleanup-needed-by-spared', doomed))
  }

  private refuse(why: Reason): Halt {
    this.result.obstacle = why
    return new Halt(failureStop('permanent', why))
  }

  private async pullState(request: TerraformCall): Promise<void> {
    const text = await ask(request, 'state', 'pull').catch(() => '')
    if (!readingIn(text)?.objects[0]) return
    this.result.state = keptStateOf(this.exchange, `pulled-${this.claim.id}`)
    fs.writeFileSync(this.result.state, text, { mode: 0o600 })
  }
}

async function read({ stack }: StackRun): Promise<StateReading> {
  stack.state.changed()
  return readingOf(await stack.state.read())
}

/** What the notes say, for a stack whose destroy has not begun. */
export function resultSoFar(exchange: string, claim: Claim): DestroyResult {
  const { own, lost, last, seen, doubt, isCaughtUp } = claim
  const left = uniq([...addressesIn(seen), ...lost, ...(isCaughtUp ? [] : last.created)])
  const spared = doubt ? [] : difference(addressesIn(seen), own)
  return { destroyed: [], left, spared, state: localStateOf(exchange, claim) }
}

/** The state file or, if the test removed or replaced that, the copy kept when the call ended. */
function localStateOf(exchange: string, { last: { id, stateFile }, seen, isCaughtUp }: Claim) {
  if (stateFile === undefined) return undefined
  const text = textIfThere(stateFile)
  // OpenTofu leaves the lineage of an encrypted state in clear.
  const isThere = text !== '' && (!isCaughtUp || text.includes(JSON.stringify(seen.lineage ?? '')))
  return [isThere ? stateFile : '', keptStateOf(exchange, id)].find((one) => fs.existsSync(one))
}
