import fs from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import { startGitHub } from '../../lab/github.js'
import { actOn, createStack, repositoryWith, ROOT } from '../../lab/index.js'
import { startHttpBackend } from '../support/backend.js'
import { expectClean, expectFailed } from '../support/results.js'
import { createUnits, data } from '../support/terragrunt.js'

const PASSPHRASE = 'correct horse'

function example() {
  const workflow = parse(fs.readFileSync(join(ROOT, 'examples/plan-and-apply.yml'), 'utf8'))
  // Nothing can be downloaded, and the lab has put Terraform on the path.
  const [checkout, , action] = workflow.jobs.terraform.steps
  workflow.jobs.terraform.steps = [checkout, { ...action, uses: './' }]
  // act knows no `queue`.
  delete workflow.concurrency
  return stringify(workflow)
}

test('under act, the example applies two merges in turn, and has a way on from a direct push', async () => {
  const [github, backend] = [await startGitHub(), await startHttpBackend()]
  const { merges } = github
  const stack = createStack({
    provider: null,
    directory: 'infra',
    files: { 'main.tf': backend.block },
  })
  await repositoryWith({ '.github/workflows/terraform.yml': example() }, stack.workspace)
  const inState = () => JSON.parse(backend.state ?? '{}').resources?.map(({ name }) => name) ?? []
  /** Runs the workflow on a checkout that has these resources. */
  async function run(job, names, expected = 0) {
    stack.write({ 'main.tf': backend.block + names.map((name) => data(name)).join('') })
    const { code, log } = await actOn(github, job, stack, [
      '--secret',
      `PLAN_PASSPHRASE=${PASSPHRASE}`,
    ])
    expect({ code, log }).toEqual({ code: expected, log: expect.any(String) })
    return log
  }
  const [first, second] = [merges.open(), merges.open()]
  await run(merges.onPullRequest(first), ['first'])
  await run(merges.onPullRequest(second), ['second'])
  expect(inState()).toEqual([])
  const pushes = [merges.merge(first, 'merge'), merges.merge(second, 'rebase')]

  await run(pushes[0], ['first'])
  expect(inState()).toEqual(['first'])
  await run(pushes[1], ['first', 'second'])
  expect(inState()).toEqual(['first', 'second'])
  expect(github.commentsOn(first.number).map(({ body }) => /^## .*/m.exec(body)[0])).toEqual([
    expect.stringContaining('Plan'),
    expect.stringContaining('Appl'),
  ])
  expect(github.checkRuns.at(-1)).toMatchObject({
    name: 'tf-recover apply: infra',
    head_sha: second.head.sha,
  })

  const all = ['first', 'second', 'third']
  expect(await run(merges.push(), all, 1)).toContain('"plan-run"')
  const byHand = merges.byHand()
  expect(await run(byHand, all)).toContain(`"plan-run" set to ${byHand.GITHUB_RUN_ID}`)
  expect(inState()).toEqual(['first', 'second'])
  await run(merges.byHand({ 'plan-run': byHand.GITHUB_RUN_ID }), all)
  expect(inState()).toEqual(all)
})

test('a stored plan whose apply fails says how to plan again', async () => {
  const { merges, token } = await startGitHub()
  const main =
    'resource "terraform_data" "it" {\n provisioner "local-exec" { command = "exit 1" }\n}'
  const stack = createStack({ provider: null, files: { 'main.tf': main } })
  const inputs = { 'github-token': token, 'plan-store': 'artifact', 'plan-passphrase': PASSPHRASE }
  const pull = merges.open()
  await stack.action({ ...inputs, command: 'plan' }, { env: merges.onPullRequest(pull) })

  const failed = await stack.action({ ...inputs, command: 'apply' }, { env: merges.merge(pull) })

  expect(failed.code).toBe(1)
  expect(failed.summary).toContain('plan-run')
})

test("Terragrunt's plans go through the store, and a stop is told to the merged pull request", async () => {
  const github = await startGitHub()
  const { merges } = github
  const units = createUnits({ app: [data('it')] })
  const inputs = {
    ...{ tool: 'terragrunt', comment: 'always', 'github-token': github.token },
    ...{ 'plan-store': 'artifact', 'plan-passphrase': PASSPHRASE },
  }
  const apply = (env) => units.action({ ...inputs, command: 'apply' }, { env })
  const pull = merges.open()
  const planned = await units.action(inputs, { env: merges.onPullRequest(pull) })
  expectClean(planned)
  expect(github.commentsOn(pull.number)[0].body).toContain('The plan is stored')
  fs.rmSync(planned.outputs['plan-file'])
  const push = merges.merge(pull)

  github.permissions = ['pull-requests']
  const refused = await apply(push)
  expectFailed(refused, 'permanent', 0)
  expect(refused.report.stop.code).toBe('plan-store-forbidden')
  expect(github.commentsOn(pull.number)[1].body).toContain('actions: read')

  github.permissions.push('actions')
  const applied = await apply(merges.rerun(push))
  expectClean(applied)
  expect(applied.report.merged).toEqual({ number: pull.number, commit: pull.head.sha })
  expect(units.objectsOf('app')).toHaveLength(1)
  expect(github.commentsOn(pull.number)).toHaveLength(2)
  expect(merges.secrets.filter((secret) => (planned.log + applied.log).includes(secret))).toEqual(
    [],
  )
})
