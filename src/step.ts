// What the action's main step and its post step have in common.
import path from 'node:path'
import * as core from '@actions/core'
import type { RunRecord } from './record/record.js'
import { postToGitHub } from './report/github/post.js'
import type { ActionLog } from './report/log/action.js'
import { inert } from './report/text.js'
import type { Host } from './runtime/host.js'
import { INPUT_NAMES } from './settings/inputs.js'
import type { RawInputs, Settings } from './settings/settings.js'

export function readStep(): { raw: RawInputs; workspace: string } {
  const raw: RawInputs = Object.fromEntries(INPUT_NAMES.map((name) => [name, core.getInput(name)]))
  for (const secret of [raw['plan-passphrase'], raw['state-passphrase']]) {
    if (secret) core.setSecret(secret)
  }
  return { raw, workspace: path.resolve(process.env.GITHUB_WORKSPACE ?? '') }
}

/** The inputs hold the token and the passphrases, which no provider or provisioner should see. */
export function withoutInputs(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('INPUT_')))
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
