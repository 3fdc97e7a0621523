// `plan-store: artifact` moves `plan-file` from the job that plans to the job that applies. It never
// looks inside that file, so one stack and a tree of Terragrunt's units are the same to it.
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { CacheError, KeyTaken } from '../journal/actions-cache/http.js'
import { input } from '../messages/inputs.js'
import { HOW_TO_GO_ON } from '../messages/plan-store.js'
import { reason } from '../messages/reasons.js'
import { recordOf } from '../record/derive.js'
import type { Run } from '../runtime/runtime.js'
import { messageOf, UserError } from '../support/errors.js'
import { isFromFork, readRunEvent, subjectOf, type RunEvent } from './event.js'
import { Finder } from './find.js'
import { artifactName, MOST_BYTES, pack } from './parcel.js'
import { Repository, whyFailed } from './repository.js'
import { stop } from './stop.js'
import { OwnArtifacts } from './upload.js'

type Work = (run: Run) => Promise<void>

/** Fetches the plan before `work` applies it, or stores it once `work` has made it. */
export async function throughStore(run: Run, env: NodeJS.ProcessEnv, work: Work): Promise<void> {
  const { settings, runtime, ledger } = run
  const event = readRunEvent(env)
  const file = path.resolve(settings.root, settings.planFile ?? '')
  // If a cancellation cut off the request, report the cancellation, not a failure of the store.
  const unlessCancelled = (error: unknown) => {
    runtime.cancel.throwIfAborted()
    throw error
  }
  if (settings.command !== 'plan') {
    await fetchPlan(run, event, env, file).catch(unlessCancelled)
    return work(run).catch((error: unknown) => {
      ledger.notice('info', HOW_TO_GO_ON)
      throw error
    })
  }
  const unwanted = whyNotStored(event)
  if (unwanted) {
    ledger.notice('info', `This plan is not stored, since ${unwanted}.`)
    return work(run)
  }
  const artifacts = new OwnArtifacts(env, runtime.clock, runtime.cancel)
  const store = (content: Buffer) => storePlan(run, event, artifacts, content)
  await work(run).catch(async (error: unknown) => {
    // Store an empty plan to mark the failure, so that a merge cannot apply an earlier plan.
    if (!runtime.cancel.aborted) await store(Buffer.alloc(0)).catch(() => warnOfEarlierPlan(run))
    throw error
  })
  await store(await readFile(file)).catch(unlessCancelled)
  const how = event.pullRequest
    ? 'Merging this pull request applies it.'
    : `To apply it, run the workflow on this same commit with ${input('plan-run')} set to ${event.runId}.`
  ledger.notice('info', `The plan is stored. ${how}`)
}

function warnOfEarlierPlan({ ledger }: Run): void {
  ledger.notice(
    'warning',
    'The failure of this plan could not be recorded on GitHub, so a merge could still apply an earlier plan of this commit.',
  )
}

function whyNotStored(event: RunEvent): string | undefined {
  const { name, pullRequest } = event
  if (name === 'merge_group') return "a merge applies the pull request's own plan"
  if (pullRequest && isFromFork(pullRequest, event)) return "a fork's plan is never applied"
  if (!pullRequest || name === 'pull_request') return undefined
  // Under `pull_request_target`, the checkout is by default the base, whose plan would be empty.
  throw new UserError(
    `${input('plan-store', 'artifact')} cannot tell which commit a run on ${name ?? ''} has planned. Plan on pull_request.`,
  )
}

async function storePlan(run: Run, event: RunEvent, artifacts: OwnArtifacts, content: Buffer) {
  const { settings, ledger, runtime } = run
  const { label, planPassphrase = '' } = settings
  const { runId, pullRequest, isRerun } = event
  const subject = subjectOf(event, label, pullRequest)
  const name = artifactName(subject)
  const end = { type: 'run-ended', at: runtime.clock.now(), stop: null, address: null } as const
  const hasChanges = recordOf([...ledger.events, end]).plan?.hasChanges ?? true
  const zip = await pack(subject, { content, runId, hasChanges }, planPassphrase)
  if (zip.length > MOST_BYTES) {
    throw stop(reason('plan-not-stored', `it is over ${MOST_BYTES / 2 ** 20} MiB`), 'permanent')
  }
  try {
    await artifacts.upload(name, zip).catch(async (error: unknown) => {
      // A re-run of only some jobs keeps the artifacts of the attempt before.
      if (!(error instanceof KeyTaken && isRerun)) throw error
      await artifacts.remove(name)
      await artifacts.upload(name, zip)
    })
  } catch (error) {
    if (error instanceof KeyTaken) throw stop(reason('label-taken', label), 'permanent')
    if (!(error instanceof CacheError)) throw error
    throw stop(reason('plan-not-stored', whyFailed(error)), 'transient')
  }
}

async function fetchPlan(run: Run, event: RunEvent, env: NodeJS.ProcessEnv, file: string) {
  const { settings, runtime, ledger } = run
  const { githubToken: token } = settings
  if (!token)
    throw new UserError(
      `${input('plan-store', 'artifact')} needs ${input('github-token')} to find the plan.`,
    )
  const repository = new Repository(event.context, token, env, runtime.clock, runtime.cancel)
  const { content, runId } = await new Finder(run, event, repository).find()
  try {
    await mkdir(path.dirname(file), { recursive: true })
    // Remove any existing file first: it may be a symbolic link.
    await rm(file, { force: true })
    await writeFile(file, content, { flag: 'wx', mode: 0o600 })
  } catch (error) {
    throw new UserError(`The plan cannot be written to ${file}: ${messageOf(error)}`)
  }
  ledger.notice('info', `Using the plan that run ${runId} stored.`)
}
