import { postToGitHub } from '../../../../src/report/github/post.js'
import { parseSettings } from '../../../../src/settings/settings.js'
import { temporaryFolder } from '../../../lab/cleanup.js'
import { HEAD_SHA, startGitHub, WORKFLOW_LOGIN } from '../../../lab/github.js'
import { failedRun, planOf, record, refused, times } from '../records.js'

const workspace = temporaryFolder()
const never = new AbortController().signal
const onlyComment = (comment = 'always') => ({ inputs: { comment, 'check-run': 'never' } })

function post(github, run, { inputs, env = github.pullRequest(), cancel = never } = {}) {
  const settings = parseSettings({ 'github-token': github.token, ...inputs }, workspace)
  return postToGitHub(run, settings, env, { cancel, forceStop: never })
}

/** Gives `reply` to the first request with this method, and lets the rest through. */
function once(method, reply) {
  let used = false
  return (request) => {
    if (used || request.method !== method) return undefined
    used = true
    return reply
  }
}

describe('the check run', () => {
  test("is on the head commit, within GitHub's limits, with every annotation", async () => {
    const github = await startGitHub()
    const plan = planOf({ 'a.b': 'create' }, { diff: '  + 日本語\n'.repeat(20_000) })
    const run = failedRun(
      times(70, (i) => refused(`a.b[${i}]`)),
      { plan },
    )
    expect(await post(github, run)).toEqual([])
    expect(github.checkRuns).toMatchObject([
      { name: 'tf-recover apply: stack', head_sha: HEAD_SHA, conclusion: 'failure' },
    ])
    expect(github.checkRuns[0].annotations).toHaveLength(70)
    expect(github.checkRuns[0].output.summary).toContain('Cut to fit')
  })

  test.each([
    ['auto', 'push', 0],
    ['on-failure', 'pullRequest', 0],
    ['always', 'push', 1],
    ['auto', 'mergeGroup', 1],
  ])('with %s, a green run on a %s posts %d', async (when, event, count) => {
    const github = await startGitHub()
    await post(github, record(), { inputs: { 'check-run': when }, env: github[event]() })
    expect(github.requests).toHaveLength(count)
  })
})

describe('the comment', () => {
  test("is updated in place, on a later page, and never in a stranger's copy", async () => {
    const github = await startGitHub()
    times(120, (i) => github.addComment('reviewer', `Comment ${i}`))
    await post(github, failedRun([refused()]), onlyComment())
    const own = github.comments.at(-1)
    const original = own.body
    const copies = ['stranger', 'other-app[bot]'].map((login) => github.addComment(login, original))

    await post(github, record(), onlyComment())
    expect(github.comments).toHaveLength(123)
    expect(own).toMatchObject({
      user: { login: WORKFLOW_LOGIN },
      body: expect.stringContaining('✅'),
    })
    expect(copies.map(({ body }) => body)).toEqual([original, original])
  })

  test.each(['release-app[bot]', 'a-person'])(
    'is found again with the token of %s',
    async (login) => {
      const github = await startGitHub({ login })
      await post(github, failedRun([refused()]), onlyComment())
      await post(github, record(), onlyComment())
      expect(github.comments).toMatchObject([{ body: expect.stringContaining('Apply complete') }])
    },
  )

  test('is one for each label, within the limit', async () => {
    const github = await startGitHub()
    const plan = planOf({ 'a.b': 'create' }, { diff: '  + a line\n'.repeat(20_000) })
    for (const label of ['prod', 'prod --> eu']) {
      expect(await post(github, record({ label, plan }), onlyComment())).toEqual([])
    }
    expect(github.comments).toHaveLength(2)
  })

  test('with on-failure, appears on a failure and is resolved by a green run', async () => {
    const github = await startGitHub()
    await post(github, record(), onlyComment('on-failure'))
    expect(github.comments).toEqual([])
    await post(github, failedRun([refused()]), onlyComment('on-failure'))
    await post(github, record(), onlyComment('on-failure'))
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('Resolved') }])
  })

  test('is not doubled when the reply to its creation is lost', async () => {
    const github = await startGitHub()
    github.intercept = once('POST', 'drop')
    expect(await post(github, record(), onlyComment())).toEqual([])
    expect(github.comments).toHaveLength(1)
  })
})

describe('when GitHub says no', () => {
  test('names each missing permission, and warns only of what was asked for', async () => {
    const github = await startGitHub({ permissions: [] })
    expect(await post(github, record(), { inputs: { comment: 'always' } })).toEqual([
      { level: 'info', text: expect.stringContaining('"checks: write"') },
      { level: 'warning', text: expect.stringContaining('"pull-requests: write"') },
    ])
  })

  test("does not send the holder of a personal token to the job's permissions", async () => {
    const github = await startGitHub({ login: 'a-person', permissions: ['checks'] })
    const notices = await post(github, record(), { inputs: { comment: 'always' } })
    expect(notices.map(({ text }) => text)).toEqual([
      expect.stringContaining('a personal token cannot post one'),
      expect.stringContaining('the personal token lacks "pull-requests: write"'),
    ])
  })

  test("explains a fork's read-only token", async () => {
    const github = await startGitHub({ permissions: [] })
    const options = { inputs: { 'check-run': 'always' }, env: github.pullRequest({ fork: true }) }
    expect(await post(github, record(), options)).toEqual([
      { level: 'info', text: expect.stringContaining('from a fork') },
    ])
  })

  const limited = (seconds) => ({
    status: 403,
    headers: { 'retry-after': String(seconds) },
    body: { message: 'You have exceeded a secondary rate limit.' },
  })

  test.each([
    ['a server error', { status: 502 }],
    ['a short rate limit', limited(1)],
  ])('tries again after %s', async (_, reply) => {
    const github = await startGitHub()
    github.intercept = once('POST', reply)
    expect(await post(github, record())).toEqual([])
    expect(github.checkRuns).toHaveLength(1)
  })

  test('does not wait out a long rate limit', async () => {
    const github = await startGitHub()
    github.intercept = () => limited(3600)
    expect(await post(github, record())).toMatchObject([
      { text: expect.stringContaining('rate limit') },
    ])
    expect(github.requests).toHaveLength(1)
  })

  test('gives up on a server that never answers, once the run is cancelled', async () => {
    const github = await startGitHub()
    github.intercept = () => 'hang'
    expect(await post(github, record(), { cancel: AbortSignal.abort() })).toEqual([
      { level: 'warning', text: expect.stringContaining('no answer in time') },
    ])
  })
})
