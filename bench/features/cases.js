import { range } from 'es-toolkit/math'
import { startGitHub } from '../../test/lab/github.js'
import { startCache } from '../../test/lab/index.js'
import { changedStack, secretsStack, suiteStacks, thingsStack } from './stacks.js'

const PASSPHRASE = 'a passphrase for the benchmark'
const TIMEOUT = "timeout while waiting for state to become 'active' (timeout: 1s)"
const IN_EACH_STACK = 'terraform init; terraform apply -auto-approve; terraform output -json'

/**
 * `usual` is the smaller size. `perform` takes a size and `run(stack, inputs, {codes, says, times})`.
 * A run must end with one of those exit codes, and have that text in its log at least so many times.
 */
export const CASES = [
  {
    title: 'Plan, with summary and comment',
    unit: 'updates',
    usual: 200,
    through: ['Action', 'CLI'],
    async perform(size, run) {
      const [stack, github] = [await changedStack(size), await startGitHub()]
      Object.assign(stack.env, github.pullRequest(), { GITHUB_ACTIONS: 'true' })
      const inputs = { command: 'plan', comment: 'always', 'github-token': github.token }
      await run(stack, inputs, { says: `${size} to change` })
      if (github.comments.length !== 1) throw new Error('No comment was posted.')
    },
  },
  {
    title: 'Plan to an artifact, then apply',
    unit: 'updates',
    usual: 100,
    through: ['Action'],
    async perform(size, run) {
      const [stack, { merges, token }] = [await changedStack(size), await startGitHub()]
      const store = { 'plan-store': 'artifact', 'plan-passphrase': PASSPHRASE }
      const inputs = { ...store, 'github-token': token }
      const pull = merges.open()
      Object.assign(stack.env, merges.onPullRequest(pull))
      await run(stack, { ...inputs, command: 'plan' }, { says: `${size} to change` })
      Object.assign(stack.env, merges.merge(pull))
      await run(stack, inputs, { says: `${size} changed` })
    },
  },
  {
    title: '`protect` stops a destroy',
    unit: 'resources and patterns',
    usual: 100,
    through: ['Action'],
    async perform(size, run) {
      const others = range(size - 1).map((n) => `module.team_${n}.*.database[*]`)
      const inputs = { command: 'destroy', protect: [...others, 'terraform_data.group_0'] }
      await run(await changedStack(size), inputs, {
        codes: [1],
        says: 'would destroy or replace terraform_data.group_0[0]',
      })
    },
  },
  {
    title: 'Drift',
    unit: 'objects',
    usual: 100,
    through: ['CLI'],
    async perform(size, run) {
      const valuesOf = () => ({ value: 'declared' })
      const stack = await thingsStack(size, { body: 'value = "declared"', valuesOf })
      for (const object of stack.objects.values()) object.value = `by hand in ${object.name}`
      const inputs = { command: 'plan', 'fail-on-drift': true }
      await run(stack, inputs, { codes: [3], says: `${size} to change` })
    },
  },
  {
    title: 'Destroy',
    unit: 'resources',
    usual: 100,
    through: ['CLI', 'Shim'],
    async perform(size, run) {
      await run(await changedStack(size), { command: 'destroy' }, { says: `${size} destroyed` })
    },
  },
  {
    title: 'Deletes are refused once, as in use',
    unit: 'failures',
    usual: 100,
    through: ['Action'],
    async perform(size, run) {
      const refuse = ({ name }, { attempt }) => {
        if (attempt === 1) throw new Error(`DependencyViolation: ${name} has a dependent object`)
      }
      const stack = await thingsStack(size, { script: { delete: refuse }, valuesOf: () => ({}) })
      await run(stack, { command: 'destroy' }, { says: `recovered from ${size} failures` })
    },
  },
  {
    title: 'Creates time out, with the journal on',
    unit: 'failures',
    usual: 100,
    through: ['Action'],
    async perform(size, run) {
      const create = (values, { objects }) => {
        const state = { ...values, id: values.name, status: 'creating' }
        objects.set(values.name, { ...state, status: 'active' })
        throw Object.assign(new Error(TIMEOUT), { state })
      }
      const script = { create, attributes: { status: { computed: true } } }
      const [stack, cache] = [await thingsStack(size, { script }), await startCache()]
      Object.assign(stack.env, cache.env)
      await run(stack, { keep: '*' }, { says: `recovered from ${size} failures` })
      if (cache.uploads === 0) throw new Error('No journal was written.')
    },
  },
  {
    title: 'Rules file, on 100 errors',
    unit: 'patterns',
    usual: 200,
    through: ['Action', 'CLI', 'Shim'],
    async perform(size, run) {
      const create = ({ name }) => {
        throw new Error(`creating ${name}: Fault${size - 1}: the kiln 7 has cracked`)
      }
      const stack = await thingsStack(100, { script: { create } })
      const rules = range(size).map((n) => ({
        class: 'permanent',
        message: `Fault${n}: .*(kiln|oven) \\d+ has cracked`,
      }))
      stack.write({ 'rules.yml': JSON.stringify({ version: 1, rules }) })
      await run(stack, { rules: `${stack.dir}/rules.yml` }, { codes: [1], says: `user-${size}` })
    },
  },
  {
    title: 'Apply with a large state',
    unit: 'MB of secrets',
    usual: 2,
    through: ['Shim'],
    perform: async (size, run) => run(await secretsStack(size), {}, { says: '1 added' }),
  },
  {
    title: 'Export of that state, encrypted',
    unit: 'MB of secrets',
    usual: 2,
    through: ['Action'],
    async perform(size, run) {
      const stack = await secretsStack(size)
      stack.backend.refuses = (method) => method === 'POST'
      const inputs = { 'state-passphrase': PASSPHRASE, recover: 'none' }
      await run(stack, inputs, { codes: [1], says: 'the path of an encrypted copy' })
    },
  },
  {
    title: 'A suite that destroys its stacks',
    unit: 'stacks',
    usual: 2,
    through: ['Shim'],
    async perform(size, run) {
      const script = inEachStack(`${IN_EACH_STACK}; terraform destroy -auto-approve`)
      await run(suiteStacks(size), { run: script }, { says: '1 destroyed', times: size })
    },
  },
  {
    title: 'A suite that leaves them to `cleanup`',
    unit: 'stacks',
    usual: 2,
    through: ['Shim'],
    async perform(size, run) {
      const inputs = { run: inEachStack(IN_EACH_STACK), cleanup: true }
      await run(suiteStacks(size), inputs, { says: '1 destroyed', times: size })
    },
  },
]

const inEachStack = (commands) => `for test in test-*; do (cd $test; ${commands}); done`
