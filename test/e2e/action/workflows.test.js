import fs from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import { act, createStack, launch, repositoryWith, ROOT, tools } from '../../lab/index.js'
import { evaluate } from '../support/example-workflow.js'
import { serverStack } from '../support/servers.js'

const read = (path) => fs.readFileSync(join(ROOT, path), 'utf8')
const workflowsIn = (folder) =>
  fs
    .readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.yml'))
    .map((name) => `${folder}/${name}`)

test("actionlint passes the examples and the repository's own workflows", async () => {
  const files = Object.fromEntries(
    [...workflowsIn('examples'), ...workflowsIn('.github/workflows')].map((path) => [
      path.replace('examples/', '.github/workflows/example-'),
      // Only of a local action does actionlint know the inputs and outputs.
      read(path).replaceAll('uses: OWNER/tf-recover@v1', 'uses: ./'),
    ]),
  )
  // GitHub has this key, but actionlint 1.7.12 does not know it. The next test checks it instead.
  const args = ['-ignore', 'unexpected key "queue" for "concurrency" section']
  const { code, log } = await launch(tools.actionlint, args, { cwd: await repositoryWith(files) })
  expect({ code, log }).toEqual({ code: 0, log: '' })
})

const workflows = [...workflowsIn('examples'), ...workflowsIn('.github/workflows')].map((path) =>
  parse(read(path)),
)
const jobs = workflows.flatMap((workflow) => Object.values(workflow.jobs))

const preview = workflows.find(({ name }) => name === 'Preview')

test("no concurrency group but a preview's cancels a run that is waiting", () => {
  const others = [...workflows, ...jobs].filter((one) => one !== preview)
  const groups = others.flatMap(({ concurrency }) => concurrency ?? [])
  expect(groups).not.toEqual([])
  expect(groups).toEqual(groups.map(() => ({ group: expect.any(String), queue: 'max' })))
})

test('a preview is destroyed by the event that a merge conflict does not hold back', () => {
  expect(preview.on.pull_request_target).toEqual({ types: ['closed'] })
  expect(preview.on.pull_request.types).not.toContain('closed')
})

test.each([
  ['this repository', { full_name: 'a/b', fork: true }, 'someone', true],
  ['a fork', { full_name: 'c/b', fork: true }, 'someone', false],
  ['a fork that was deleted', null, 'someone', false],
  ['Dependabot', { full_name: 'a/b' }, 'dependabot[bot]', false],
])('whether a preview runs the code of %s', (_, repo, login, expected) => {
  const github = { repository: 'a/b', event: { pull_request: { head: { repo }, user: { login } } } }
  expect(evaluate(preview.jobs.preview.if, { github })).toBe(expected)
})

test('no example runs the action under always(), where a cancellation does not interrupt it', () => {
  const conditions = jobs.flatMap(({ steps = [], if: ofJob }) =>
    steps.filter(({ uses }) => uses?.startsWith('OWNER/')).flatMap((step) => [ofJob, step.if]),
  )
  expect(conditions).not.toEqual([])
  expect(conditions.filter((one) => one?.includes('always()'))).toEqual([])
})

test("the repository's own `uses: ./` job recovers under act, on Node 24", async () => {
  const { action: job } = parse(read('.github/workflows/ci.yml')).jobs
  // Nothing can be downloaded, and the lab has put Terraform on the path.
  job.steps = job.steps.filter(({ uses }) => !uses?.startsWith('hashicorp/'))
  const { workspace, env } = createStack({ provider: null })
  const fixture = 'test/fixtures/self-check'
  fs.cpSync(join(ROOT, fixture), join(workspace, fixture), { recursive: true })
  const workflow = stringify({ on: 'push', jobs: { job } })
  await repositoryWith({ '.github/workflows/ci.yml': workflow }, workspace)

  const { code, log } = await act(workspace, env)

  expect(log).toContain('Apply recovered from 1 failure')
  expect(log).toMatch(/Success - Main Check that it recovered/)
  expect(code).toBe(0)
})

test('under act, the post step finishes a step that was killed', async () => {
  const script = 'kill -KILL $(ps -o ppid= -p $PPID); echo begun; exec sleep 600'
  const main = `
    resource "terraform_data" "done" {}
    resource "terraform_data" "slow" {
      depends_on = [terraform_data.done]
      provisioner "local-exec" { command = "${script}" }
    }`
  const stack = await serverStack('http', main)
  const steps = [
    { uses: 'actions/checkout@v6' },
    { uses: './', with: { command: 'apply', 'working-directory': 'stack' } },
  ]
  const workflow = stringify({ on: 'push', jobs: { job: { 'runs-on': 'ubuntu-latest', steps } } })
  await repositoryWith({ '.github/workflows/ci.yml': workflow }, stack.workspace)

  const { code, log } = await act(stack.workspace, stack.env)

  expect(log).toMatch(/Post .*terraform_data.slow: its create was in flight.*Success - Post/s)
  expect(code).toBe(1)
  expect(await stack.backend.holder()).toBeUndefined()
  expect(await stack.state()).toEqual(['terraform_data.done', 'terraform_data.slow'])
})
