// Exit code, units run, order, states, outputs and side effects are those of `terragrunt run --all`.
import fs from 'node:fs'
import { basename, join, relative } from 'node:path'
import { countBy } from 'es-toolkit/array'
import { mapValues } from 'es-toolkit/object'
import { launch, tools } from '../../lab/index.js'
import { createUnits, data, MOCKS, needs, script } from '../support/terragrunt.js'

/** A shell command that leaves a line in the file of side effects. */
const note = (what) => `echo ${what} >> $EFFECTS`
const shell = (command) => `"sh", "-c", "${command}"`

const hook = (kind, name, more = '') => `${kind} "it" {
  commands = ["init", "plan", "apply", "destroy", "output"]
  execute  = [${shell(note(`${name} ${kind} $TG_CTX_COMMAND`))}]
  ${more}
}`

/**
 * A unit that notes each evaluation, hook, create and destroy. `block` goes into its `terraform`
 * block, and `then` is the rest of its create.
 */
function unit(name, { more = '', block = '', then = 'true' } = {}) {
  const provisioners = `${script(`${note(`${name} create`)}; ${then}`)}
    provisioner "local-exec" {
      when    = destroy
      command = "${note(`${name} destroy`)}"
    }`
  return {
    [`${name}/main.tf`]: `variable "id" { default = "" }
      ${data('it', `input = "\${var.id}/${name}"\n${provisioners}`)}
      output "id" { value = terraform_data.it.output }`,
    [`${name}/terragrunt.hcl`]: `include "root" { path = find_in_parent_folders("root.hcl") }
      locals { noted = run_cmd(${shell(note(`${name} run_cmd`))}) }
      terraform {
        ${hook('before_hook', name)}
        ${hook('after_hook', name)}
        ${hook('error_hook', name, 'on_errors = [".*moon is full.*"]')}
        ${block}
      }
      ${more}`,
  }
}

const FAIL = 'echo the moon is full; exit 1'
const FAIL_ONCE = `test -f $EFFECTS.once || { touch $EFFECTS.once; ${FAIL}; }`
const after = (name) => `dependencies { paths = ["../${name}"] }`
const errors = (kind, body) => `errors {\n${kind} "moon" {\n${body}\n}\n}`
const IGNORING = errors('ignore', 'ignorable_errors = [".*moon is full.*"]')
const RETRYING = errors(
  'retry',
  'retryable_errors = [".*moon is full.*"]\nmax_attempts = 2\nsleep_interval_sec = 0',
)
const extra = (command, word) =>
  `extra_arguments "it" {\ncommands = ["${command}"]\narguments = ["${word}"]\n}`

/**
 * `runs` has each command with the exit code that Terragrunt gives it, and `made` the units that are
 * created. `order` has lists of units that must run one after another. `prepare` changes the files once
 * they are written, and the commands run in the directory `from`.
 */
const CASES = {
  'a chain with mocks, through its whole life': {
    units: { c: {}, b: { more: needs('c', MOCKS) }, a: { more: after('b') } },
    runs: { plan: 0, apply: 0, destroy: 0 },
    made: ['a', 'b', 'c'],
    order: ['c', 'b', 'a'],
  },
  'a failure, with a dependent and a bystander': {
    units: { bad: { then: FAIL }, next: { more: after('bad') }, other: {} },
    runs: { apply: 1 },
    made: ['bad', 'other'],
  },
  'errors that are ignored or retried': {
    units: {
      ignored: { then: FAIL, more: IGNORING },
      retried: { then: FAIL_ONCE, more: `${RETRYING}\n${after('ignored')}` },
    },
    runs: { apply: 0 },
    made: ['ignored', 'retried'],
    order: ['ignored', 'retried'],
  },
  'a filter, a feature flag and an exclusion': {
    units: {
      'dev/on': { block: extra('apply', '-var=id=extra') },
      'dev/off': {
        more: 'feature "off" { default = false }\nexclude {\nif = feature.off.value\nactions = ["all"]\n}',
      },
      'prod/app': { more: 'inputs = { id = get_env("UNSET") }' },
    },
    args: ['--filter=./dev/**', '--feature=off=true'],
    runs: { apply: 0 },
    made: ['dev/on'],
  },
  'a unit inside the one that it depends on, and one that is protected': {
    units: { top: {}, 'top/inner': { more: needs('') }, kept: { more: 'prevent_destroy = true' } },
    runs: { apply: 0, destroy: 0 },
    made: ['kept', 'top', 'top/inner'],
    order: ['top', 'top/inner'],
  },
  'a hook that fails, and a dependency with no outputs': {
    units: {
      hooked: { block: `before_hook "no" {\ncommands = ["plan"]\nexecute = ["false"]\n}` },
      net: {},
      app: { more: needs('net') },
    },
    runs: { plan: 1 },
    made: [],
  },
  'a unit behind a symbolic link, and one whose configuration is a link': {
    units: { app: {}, linked: { more: needs('app') } },
    prepare({ dir, workspace }) {
      for (const name of ['linked', 'app/terragrunt.hcl']) {
        const target = join(workspace, `real-${basename(name)}`)
        fs.renameSync(join(dir, name), target)
        fs.symlinkSync(target, join(dir, name))
      }
    },
    args: ['--experiment=symlinks'],
    runs: { apply: 0 },
    made: ['app', 'linked'],
    order: ['app', 'linked'],
  },
  'another name for the configuration, with a download directory': {
    units: { app: {} },
    prepare({ dir, workspace, env }) {
      fs.renameSync(join(dir, 'app/terragrunt.hcl'), join(dir, 'app/unit.hcl'))
      env.TG_DOWNLOAD_DIR = join(workspace, 'downloads')
    },
    args: ['--config=unit.hcl'],
    runs: { apply: 0 },
    made: ['app'],
  },
  'an external dependency, with a download directory': {
    units: { shared: {}, 'dev/app': { more: needs('../shared') } },
    prepare({ workspace, env, git }) {
      git('init', '--quiet')
      env.TG_DOWNLOAD_DIR = join(workspace, 'downloads')
    },
    from: 'dev',
    args: ['--queue-include-external'],
    runs: { apply: 0 },
    made: ['dev/app', 'shared'],
    order: ['shared', 'dev/app'],
  },
  'a source map, and a variable from an auth command': {
    units: { app: { block: 'source = "git::file:///nowhere/modules.git//app?ref=v1"' } },
    prepare({ dir, workspace, env }) {
      fs.mkdirSync(join(workspace, 'modules/app'), { recursive: true })
      fs.renameSync(join(dir, 'app/main.tf'), join(workspace, 'modules/app/main.tf'))
      const auth = `${note('auth')}; echo '{"envs": {"TF_VAR_id": "given"}}'`
      fs.writeFileSync(join(workspace, 'auth'), `#!/bin/sh\n${auth}`, { mode: 0o700 })
      env.TG_AUTH_PROVIDER_CMD = join(workspace, 'auth')
    },
    args: ['--source-map=git::file:///nowhere/modules.git=../../modules'],
    runs: { apply: 0 },
    made: ['app'],
  },
}

const WAYS = {
  alone: (stack, command, args, from) =>
    launch(tools.terragrunt, ['run', '--all', '--non-interactive', ...args, '--', command], {
      cwd: join(stack.dir, from),
      env: stack.env,
    }),
  ours: (stack, command, args, from) =>
    stack.units(command, {
      'terragrunt-args': args.join(' '),
      'working-directory': join('live', from),
    }),
}

/** Without the ID, which is random. */
function stateOf({ workspace }, name) {
  const file = join(workspace, 'state', `${name}.tfstate`)
  const text = fs.existsSync(file) && fs.readFileSync(file, 'utf8')
  const { resources = [], outputs = {} } = JSON.parse(text || '{}')
  const objects = resources
    .flatMap(({ instances }) => instances)
    .map(({ status, attributes }) => ({ status, ...attributes, id: undefined }))
  return { objects, outputs: mapValues(outputs, ({ value }) => value) }
}

/** What each of a case's commands has done. */
async function play(way, { units, runs, args = [], order = [], from = '.', prepare }) {
  const stack = createUnits({})
  const file = (stack.env.EFFECTS = join(stack.workspace, 'effects'))
  for (const [name, parts] of Object.entries(units)) stack.write(unit(name, parts))
  prepare?.(stack)
  const seen = {}
  for (const command of Object.keys(runs)) {
    fs.writeFileSync(file, '')
    const { code, outputs } = await way(stack, command, args, from)
    const lines = fs.readFileSync(file, 'utf8').split('\n').slice(0, -1)
    const work = lines.filter((line) => / (plan|apply|create|destroy)$/.test(line))
    const states = mapValues(units, (_, name) => stateOf(stack, name))
    const withOutputs = Object.entries(states).filter(([, state]) => state.outputs.id)
    const stored = Object.fromEntries(
      withOutputs.map(([name, state]) => [relative(from, name), state.outputs]),
    )
    seen[command] = {
      ...{ code, states, effects: countBy(lines, String) },
      order: work.filter((line) => order.includes(line.split(' ')[0])),
      // Terragrunt has no such output, so the action's is held against what Terragrunt has stored.
      outputs:
        command === 'apply' && code === 0 && (outputs ? JSON.parse(outputs.outputs) : stored),
    }
  }
  return seen
}

test.concurrent.each(Object.entries(CASES))('%s', async (_, given) => {
  const [alone, ours] = await Promise.all([play(WAYS.alone, given), play(WAYS.ours, given)])

  // Two runs that both fail on a slip in the case would be alike too.
  expect(mapValues(alone, ({ code }) => code)).toEqual(given.runs)
  const made = Object.keys(given.units).filter((name) => alone.apply?.effects[`${name} create`])
  expect(made.sort()).toEqual(given.made)
  expect(ours).toEqual(alone)
})
