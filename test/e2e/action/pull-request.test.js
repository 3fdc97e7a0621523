import { HEAD_SHA, startGitHub } from '../../lab/github.js'
import { createStack, startGateway } from '../../lab/index.js'

const GOOD = 'resource "terraform_data" "a" { input = "a visible value" }\n'
const BROKEN = '\nresource "terraform_data" "a" { input = var.missing }\n'
const stackOf = (text) => createStack({ provider: null, files: { 'main.tf': text } })

const onPullRequest = (stack, github, inputs, event) =>
  stack.action({ 'github-token': github.token, ...inputs }, { env: github.pullRequest(event) })

test('a plan gets a check run on the head commit, and one comment that later runs update', async () => {
  const github = await startGitHub()
  const stack = stackOf(GOOD)
  const { summary } = await onPullRequest(stack, github, { comment: 'always' })
  expect(summary).toMatch(/1 to add.*```diff.*^\+ +input += "a visible value"/ms)
  expect(github.checkRuns).toMatchObject([
    { head_sha: HEAD_SHA, conclusion: 'success', output: { summary } },
  ])
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(summary) }])

  await onPullRequest(stack, github, { comment: 'always', 'plan-detail': 'addresses' })
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('terraform_data.a') }])
  expect(github.comments[0].body).not.toContain('a visible value')
})

test('a failure is annotated and commented on, and resolved once it is fixed', async () => {
  const github = await startGitHub()
  const stack = stackOf(BROKEN)
  expect((await onPullRequest(stack, github, { comment: 'on-failure' })).code).toBe(1)
  expect(github.checkRuns).toMatchObject([
    { conclusion: 'failure', annotations: [{ path: 'stack/main.tf', start_line: 2 }] },
  ])
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Plan failed') }])

  stack.write({ 'main.tf': GOOD })
  await onPullRequest(stack, github, { comment: 'on-failure' })
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('Resolved') }])
})

test("a fork's read-only token leaves the run green, and the log names the permissions", async () => {
  const github = await startGitHub({ permissions: [] })
  const result = await onPullRequest(stackOf(GOOD), github, { comment: 'always' }, { fork: true })
  expect(result).toMatchObject({ code: 0, annotations: [], outputs: { outcome: 'clean' } })
  expect(result.log).toMatch(/checks: write.*pull-requests: write/s)
})

test('an outage of the API is a warning, and leaves the run green', async () => {
  const github = await startGitHub()
  github.intercept = () => ({ status: 503, body: { message: `\n::error::${github.token}` } })
  const result = await onPullRequest(stackOf(GOOD), github)
  expect(result).toMatchObject({ code: 0, annotations: [{ level: 'warning' }] })
  expect(result.log).not.toContain(github.token)
})

test('posts through the proxy of a self-hosted runner', async () => {
  const [github, gateway] = [await startGitHub(), await startGateway()]
  const env = {
    ...github.pullRequest(),
    GITHUB_API_URL: gateway.rename(github.url),
    HTTP_PROXY: gateway.address,
  }
  await stackOf(GOOD).action({ 'github-token': github.token }, { env })
  expect(github.checkRuns).toMatchObject([{ conclusion: 'success' }])
  expect(gateway.tunnels).not.toEqual([])
})

test('the CLI posts too, with the token in GITHUB_TOKEN', async () => {
  const github = await startGitHub()
  await stackOf(GOOD).cli(['plan'], {
    env: { ...github.pullRequest(), GITHUB_TOKEN: github.token },
  })
  expect(github.checkRuns).toMatchObject([{ name: 'tf-recover plan', conclusion: 'success' }])
})

test('a cancelled run has one summary, and a check run that says so', async () => {
  const github = await startGitHub()
  const stack = stackOf(`resource "terraform_data" "a" {
    provisioner "local-exec" { command = "echo under way; exec sleep 600" }
  }`)
  const running = onPullRequest(stack, github, { command: 'apply' })
  await running.waitFor('(local-exec): under way')
  const { outputs, summary } = await running.cancel()
  expect(outputs).toMatchObject({ outcome: 'failed', 'failure-class': '' })
  expect(summary.match(/^## .*/gm)).toEqual(['## ❌ Apply cancelled'])
  expect(github.checkRuns).toMatchObject([{ conclusion: 'cancelled' }])
})
