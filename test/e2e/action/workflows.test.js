import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { parse, stringify } from 'yaml'
import { commitAll } from '../../lab/git.js'
import { startGitHub } from '../../lab/github.js'
import { createStack, DIST, launch, ROOT, temporaryFolder, tools } from '../../lab/index.js'

const read = (path) => fs.readFileSync(join(ROOT, path), 'utf8')
const workflowsIn = (folder) =>
  fs
    .readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.yml'))
    .map((name) => `${folder}/${name}`)

/** A repository of only what a runner gets: the action, with no node_modules, and `files`. */
async function repositoryWith(files, folder = temporaryFolder()) {
  fs.cpSync(DIST, join(folder, 'dist'), { recursive: true })
  for (const [name, text] of Object.entries({ 'action.yml': read('action.yml'), ...files })) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true })
    fs.writeFileSync(join(folder, name), text)
  }
  await commitAll(folder)
  return folder
}

/** Runs a repository's `push` workflow on this machine, offline. */
async function act(workspace, env, args = []) {
  const github = await startGitHub()
  return launch(
    tools.act,
    [
      ...['push', '--platform', 'ubuntu-latest=-self-hosted', '--action-offline-mode'],
      ...['--no-cache-server', '--container-daemon-socket', '-'],
      ...['--github-instance', '127.0.0.1', '--env', `GITHUB_API_URL=${github.url}`],
      ...['--secret', `GITHUB_TOKEN=${github.token}`],
      ...args,
    ],
    {
      cwd: workspace,
      env: {
        ...env,
        PATH: [dirname(tools.node24), env.PATH].join(delimiter),
        ACT_DISABLE_VERSION_CHECK: '1',
        DOCKER_HOST: `unix://${join(workspace, 'no-docker.sock')}`,
      },
    },
  )
}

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

test('no concurrency group cancels a run that is waiting', () => {
  const groups = [...workflows, ...jobs].flatMap(({ concurrency }) => concurrency ?? [])
  expect(groups).not.toEqual([])
  expect(groups).toEqual(groups.map(() => ({ group: expect.any(String), queue: 'max' })))
})

test.each([
  ['', 'Failure', 1],
  ['correct horse', 'Success', 0],
])(
  'with the passphrase %j, each job that has a plan file starts with: %s',
  async (secret, verdict, exit) => {
    const withPlan = jobs.filter(({ steps }) => steps?.some((step) => step.with?.['plan-file']))
    const cut = withPlan.map(({ steps }, n) => [
      `job${n}`,
      { 'runs-on': 'ubuntu-latest', steps: [steps[0], { run: 'echo "went" "on"' }] },
    ])
    const { workspace, env } = createStack({ provider: null })
    const workflow = stringify({ on: 'push', jobs: Object.fromEntries(cut) })
    await repositoryWith({ '.github/workflows/ci.yml': workflow }, workspace)

    const { code, log } = await act(
      workspace,
      env,
      secret ? ['--secret', `PLAN_PASSPHRASE=${secret}`] : [],
    )

    expect(log.match(new RegExp(`${verdict} - Main Require the passphrase`, 'g'))).toHaveLength(2)
    expect({ code, wentOn: log.includes('went on') }).toEqual({ code: exit, wentOn: exit === 0 })
  },
)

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
