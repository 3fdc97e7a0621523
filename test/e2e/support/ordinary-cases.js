// Ordinary configurations and invocations, for the differential test.
import { parse } from 'lossless-json'
import { tools } from '../../lab/index.js'
import { effect, flake, prepare } from './differential.js'

const data = (name, ...lines) => `resource "terraform_data" "${name}" {\n${lines.join('\n')}\n}\n`
const made = (name, ...lines) => data(name, ...lines, effect(name))
const flaky = (name, ...lines) => data(name, ...lines, flake(), effect(name))
const doomed = (name, ...lines) =>
  data(name, ...lines, flake('destroy'), effect(`no ${name}`, 'destroy'))
const main = (...blocks) => ({ 'main.tf': blocks.join('\n') })

const V = 'variable "v" { default = "default" }'
const CLOCK = made('clock', 'triggers_replace = timestamp()')
const guarded = (operator) => `output "guarded" {
  value = 1
  precondition {
    condition     = terraform_data.a.id ${operator} terraform_data.clock.id
    error_message = "No."
  }
}`
const AFTER_FLAKY = 'depends_on = [terraform_data.a, terraform_data.clock]'

/** `isInert` cases make nothing that could flake, and `only` names the one engine that has a feature. */
const CASES = {
  'count, for_each, a module and exact outputs': {
    files: {
      ...main(
        made('n', 'count = 2', 'input = count.index'),
        'module "m" {\n source = "./m"\n for_each = toset(["x", "y z"])\n name = each.key\n}',
        'output "id" { value = 1234567890123456789 }',
        'output "__proto__" { value = { __proto__ = 0.12345678901234567890123 } }',
        'output "names" { value = values(module.m)[*].name }',
      ),
      'm/main.tf': `variable "name" {}\n${flaky('a', 'input = var.name')}
        output "name" { value = terraform_data.a.output }`,
    },
  },
  'a false -destroy, and variables from every source': {
    before: main(V, doomed('old')),
    files: { ...main(V, doomed('old'), flaky('a', 'input = var.v')), 'v.tfvars': 'v = "file"' },
    args: ['-destroy=False', '--destroy=0'],
    env: {
      TF_VAR_v: 'env',
      TF_CLI_ARGS: '-var "v=a\\$b"',
      TF_CLI_ARGS_apply: '-var-file v.tfvars',
    },
  },
  'a variable with a hyphen in its name': {
    files: main('variable "my-v" { default = "default" }', flaky('a', 'input = var.my-v')),
    env: { 'TF_VAR_my-v': 'given' },
  },
  'a targeted destroy from the environment': {
    before: main(doomed('a'), doomed('b')),
    files: main(doomed('a'), doomed('b')),
    command: 'destroy',
    env: {
      TF_CLI_ARGS_destroy: '-target=terraform_data.a',
      TF_CLI_ARGS_apply: '-target=terraform_data.b',
    },
  },
  'a target and a replacement from the environment': {
    before: main(flaky('a', 'lifecycle { create_before_destroy = true }')),
    files: main(flaky('a', 'lifecycle { create_before_destroy = true }'), made('b')),
    env: {
      TF_CLI_ARGS_apply: '-target terraform_data.a -replace=terraform_data.a',
      TF_CLI_ARGS_show: '-help',
      TF_CLI_ARGS_state_pull: '-help',
    },
  },
  '-refresh-only from the environment': {
    before: main(made('a')),
    files: main(made('a'), made('b'), 'output "o" { value = 1 }'),
    env: { TF_CLI_ARGS_apply: '-refresh-only' },
    isInert: true,
  },
  'a directory behind a symbolic link': {
    before: main(made('here', 'triggers_replace = basename(path.cwd)')),
    files: main(
      made('here', 'triggers_replace = basename(path.cwd)'),
      flaky('a', 'input = var.v'),
      V,
    ),
    directory: 'link',
  },
  'moved and removed blocks, and a timestamp': {
    before: main(made('x'), data('gone')),
    files: main(
      ...[
        made('y'),
        flaky('a'),
        CLOCK,
        'moved {\n from = terraform_data.x\n to = terraform_data.y\n}',
      ],
      'removed {\n from = terraform_data.gone\n lifecycle { destroy = false }\n}',
      'output "both" { value = length([terraform_data.a.id, terraform_data.clock.id]) }',
    ),
  },
  'a precondition that holds after a timestamp': {
    only: 'terraform',
    files: main(flaky('a'), CLOCK, guarded('!=')),
  },
  'a precondition that fails after a timestamp': {
    only: 'terraform',
    files: main(flaky('a'), CLOCK, guarded('==')),
  },
  'a deferred read whose postcondition fails': {
    files: main(
      ...[flaky('a'), CLOCK],
      `data "local_file" "read" {\n filename = "main.tf"\n ${AFTER_FLAKY}
        lifecycle {\n postcondition {\n condition = self.content == ""\n error_message = "No."\n}\n}\n}`,
    ),
  },
  'a const variable in a module source': {
    only: 'terraform',
    files: {
      ...main(
        'variable "m" {\n type = string\n const = true\n}',
        'module "m" { source = "./${var.m}" }',
      ),
      'child/main.tf': flaky('a') + CLOCK,
    },
    initArgs: ['-var=m=child'],
    args: ['-var=m=child'],
  },
  'actions that follow a create': {
    only: 'terraform',
    files: main(
      'action "local_command" "it" {\n config {\n command = "sh"\n arguments = ["-c", "echo action >> effects"]\n}\n}',
      ...['a', 'b'].map((name) =>
        flaky(
          name,
          'lifecycle {\n action_trigger {\n events = [after_create]\n actions = [action.local_command.it]\n}\n}',
        ),
      ),
    ),
  },
  '-exclude, a timestamp and an ephemeral resource': {
    only: 'tofu',
    files: main(flaky('a'), CLOCK, made('b'), 'ephemeral "local_command" "e" { command = "true" }'),
    args: ['-exclude=terraform_data.b'],
  },
}

/** What OpenTofu cannot finish without making the timestamp again. */
export const UNFINISHABLE = { files: main(flaky('a'), CLOCK, guarded('!=')) }

/** Declares the tests of one engine. */
export function compareWithPlain(engine) {
  const cases = Object.entries(CASES).filter(([, { only = engine }]) => only === engine)
  test.each(cases)('%s', async (_, { isInert, ...one }) => {
    const run = await prepare(one, engine, tools[engine])
    const plain = await run('plain', false)
    for (const way of ['action', 'shim']) {
      for (const isFlaky of isInert ? [false] : [false, true]) {
        const { ending, result, hasFlaked } = await run(way, isFlaky)
        const how = { way, hasFlaked: isFlaky }
        // A read that fails its condition is saved by a failed apply, and by nothing else.
        const comparable = ({ state, ...rest }) => ({
          ...rest,
          state: state.filter(({ address }) => ending.code === 0 || !address.includes(' data ')),
        })
        expect({ way, hasFlaked, ...comparable(ending) }).toEqual({
          ...how,
          ...comparable(plain.ending),
        })
        if (ending.code !== 0) expect(result.log).toMatch(/Error: .*condition failed/)
        else expect(result.outputs.outcome).toBe(isFlaky ? 'recovered' : 'clean')
        if (way === 'action' && ending.code === 0) expectSameAsSaid(result.outputs, plain)
      }
    }
  })
}

function expectSameAsSaid(outputs, { ending, result }) {
  expect(Object.entries(parse(outputs.outputs))).toEqual(ending.outputs)
  const count = (verb) => new RegExp(`(\\d+) ${verb}[,.]`).exec(result.stdout)?.[1] ?? '0'
  expect([outputs['to-add'], outputs['to-change'], outputs['to-destroy']]).toEqual(
    ['added', 'changed', 'destroyed'].map(count),
  )
}
