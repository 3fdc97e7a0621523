// What the action's main step and its post step have in common.
import path from 'node:path'
import * as core from '@actions/core'
import { INPUT_NAMES } from './messages/inputs.js'
import type { RunRecord } from './record/record.js'
import { postToGitHub } from './report/github/post.js'
import type { ActionLog } from './report/log/action.js'
import { inert } from './report/text.js'
import type { Host } from './runtime/host.js'
import type { RawInputs, Settings } from './settings/settings.js'

export function readStep(): { raw: RawInputs; workspace: string } {
  const raw: RawInputs = Object.fromEntries(INPUT_NAMES.map((name) => [name, core.getInput(name)]))
  for (const secret of [raw['plan-passphrase'], raw['state-passphrase']]) {
    if (secret) core.setSecret(secret)
  }
  return { raw, workspace: path.resolve(process.env.GITHUB_WORKSPACE ?? '') }
}

/**
 * What the runner gives a JavaScript action, and not a `run:` step: the inputs, with the token and the
 * passphrases; the credential and addresses of the job's cache and artifacts; and what the main step
 * tells its post step, whose names are in lower case. A `run:` step has a `GITHUB_STATE` too, but nothing reads that one.
 */
const OF_THE_ACTION =
  /^(?:INPUT_|STATE_[a-z]|(?:ACTIONS_(?:RUNTIME_(?:URL|TOKEN)|CACHE_(?:URL|MODE|SERVICE_V2)|RESULTS_URL)|GITHUB_STATE)$)/

/** The environment of Terraform, and so of every provider and provisioner, and of a suite. */
export function environmentOfChildren(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !OF_THE_ACTION.test(name)))
}

/** Posts the check run and the comment. Resolves to whether that went without a hitch. */
export async function publish(
  record: RunRecord,
  settings: Settings,
  log: ActionLog,
  signals: Pick<Host, 'cancel' | 'forceStop'>,
): Promise<boolean> {
  const notices = await postToGitHub(record, settings, process.env, signals)
  for (const { level, text } of notices) {
    if (level === 'warning') core.warning(inert(text), { title: 'tf-recover' })
    else log.info(text)
  }
  return notices.length === 0
}
