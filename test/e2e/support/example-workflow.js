// Plays GitHub's part for an example workflow: its events, its jobs' conditions and order, and approvals.
// Of a job's steps it runs the action's, with `plan-file` in place of the plan store.
import fs from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { mapValues } from 'es-toolkit/object'
import { parse } from 'yaml'
import { ROOT, temporaryFolder } from '../../lab/index.js'

const REPOSITORY = 'example/infrastructure'
const MAIN = 'refs/heads/main'

/** The examples keep to operators that mean the same in JavaScript. */
export function evaluate(expression, contexts) {
  const code = expression.replace(/'[^']*'|\.([\w-]+)/g, (all, key) => (key ? `?.['${key}']` : all))
  return runInNewContext(code, { ...contexts })
}

const expand = (text, contexts) =>
  String(text).replace(/\$\{\{(.*?)\}\}/g, (_, one) => evaluate(one, contexts) ?? '')

/**
 * `stack` is a repository with `git`, and `env` is what the runner gives each job. Each event gives
 * a run, whose `start(approved)` resolves to the result of each job that ran. Another call is a re-run.
 */
export function playExample(name, stack, { secrets, env }) {
  const { jobs } = parse(fs.readFileSync(join(ROOT, 'examples', name), 'utf8'))
  const store = temporaryFolder()
  const git = (...args) => String(stack.git(...args)).trim()
  let runs = 0

  function createRun({ commit, plannedBy, inputs = {}, ...event }) {
    const id = String(++runs)
    let attempt = 0

    function runJob(job, contexts) {
      git('checkout', '--quiet', '--force', '--detach', commit)
      git('clean', '-fdxq')
      const step = jobs[job].steps.find(({ uses }) => uses.startsWith('OWNER/'))
      const given = mapValues(step.with, (text) => expand(text, contexts))
      const planRun = given.command === 'plan' ? id : given['plan-run'] || plannedBy
      const file = join(store, `${planRun}-${job}`)
      const own = { 'plan-store': 'file', 'plan-run': '', 'plan-file': file, comment: 'never' }
      const variables = {
        ...{ GITHUB_JOB: job, GITHUB_SHA: commit },
        ...{ GITHUB_RUN_ID: id, GITHUB_RUN_ATTEMPT: String(attempt) },
      }
      return stack.action({ ...given, ...own }, { env: { ...env, ...variables } })
    }

    /** `approved` lists the environments whose reviewers have agreed. */
    async function start(approved = []) {
      attempt++
      const results = {}
      for (const [job, { needs, environment = '', if: condition }] of Object.entries(jobs)) {
        const github = { ...event, job, repository: REPOSITORY, workspace: stack.workspace }
        const contexts = { github, inputs, secrets }
        const gate = expand(environment, contexts)
        if ([needs ?? []].flat().some((one) => results[one]?.code !== 0)) continue
        if (!evaluate(condition ?? 'true', contexts) || (gate && !approved.includes(gate))) continue
        results[job] = await runJob(job, contexts)
      }
      return results
    }
    return { id, start }
  }

  function mergeIntoMain(branch) {
    git('checkout', '--quiet', '--force', '--detach', 'main')
    git('merge', '--quiet', '--no-ff', '--no-edit', branch)
    return git('rev-parse', 'HEAD')
  }

  return {
    /** Each of `edits` makes a commit. The run's `merge` rebases them onto main, and gives that push's run. */
    pullRequest(...edits) {
      const number = runs + 1
      const branch = `pull-${number}`
      git('checkout', '--quiet', '--force', '-b', branch, 'main')
      git('clean', '-fdxq')
      for (const edit of edits) {
        edit()
        git('add', '--all')
        git('commit', '--message', branch)
      }
      // An update of a pull request has a `before` too, which is not its base.
      const before = git('rev-parse', 'HEAD~1')
      const event = { number, before, pull_request: { head: { repo: { full_name: REPOSITORY } } } }
      const ref = `refs/pull/${number}/merge`
      const run = createRun({
        event_name: 'pull_request',
        ref,
        event,
        commit: mergeIntoMain(branch),
      })
      function merge() {
        const pushed = { before: git('rev-parse', 'main') }
        git('checkout', '--quiet', '--force', branch)
        git('rebase', '--quiet', 'main')
        git('branch', '--force', 'main', branch)
        const commit = git('rev-parse', 'main')
        return createRun({
          event_name: 'push',
          ref: MAIN,
          event: pushed,
          commit,
          plannedBy: run.id,
        })
      }
      return { ...run, merge }
    },
    byHand(inputs) {
      const commit = git('rev-parse', 'main')
      return createRun({ event_name: 'workflow_dispatch', ref: MAIN, event: {}, inputs, commit })
    },
  }
}
