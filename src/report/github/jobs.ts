import { z } from 'zod'

import { input, term } from '../../messages/inputs.js'
import { readContext } from '../context.js'
import { connect } from './client.js'

const job = z.object({ status: z.string(), completed_at: z.string().nullish() })

/** When a job of this repository ended; undefined if it has not. It needs `actions: read`. */
export async function endOfJob(
  id: string,
  token: string | undefined,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<number | undefined> {
  const context = readContext(env)
  if (!context || !token) throw new Error(`this ${term('step')} has no ${input('github-token')}`)
  // A deadline of 0 means no waiting on a rate limit: the caller polls anyway.
  const github = connect(context.apiUrl, token, env, signal, 0)
  const { data } = await github.request('GET /repos/{owner}/{repo}/actions/jobs/{job_id}', {
    ...context.repository,
    job_id: Number(id),
  })
  const { status, completed_at: at } = job.parse(data)
  return status === 'completed' && at ? Date.parse(at) : undefined
}
