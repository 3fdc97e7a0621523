import { Configuration } from '../../../../src/terraform/hcl/configuration.js'
import { Dependencies } from '../../../../src/terraform/hcl/dependencies.js'
import { loadHcl } from '../../../../src/terraform/hcl/parser.js'
import { directoryWith } from '../../support/directory.js'

const block = (head, ...lines) => `${head} {\n${lines.join('\n')}\n}\n`
const thing = (name, ...lines) => block(`resource "x_thing" "${name}"`, ...lines)

async function graphOf(root, inner = '', json = {}) {
  const directory = directoryWith({
    '.terraform/modules/modules.json': { Modules: [{ Key: 'm', Dir: 'm' }] },
    'main.tf': thing('a') + thing('other') + root,
    'm/main.tf': inner,
    'more.tf.json': json,
  })
  const place = { directory, engine: 'terraform', env: {}, args: [] }
  return new Dependencies(new Configuration(await loadHcl(), place))
}

const call = (...lines) => block('module "m"', 'source = "./m"', ...lines)
const MODULE = thing('shown') + thing('hidden') + block('output "o"', 'value = x_thing.shown.id')
const [B, INNER] = ['x_thing.b["k"]', 'module.m[0].x_thing.b']

test.each([
  ['a reference', thing('b', 'v = "${x_thing.a[0].id}"'), '', B, ['x_thing.a']],
  [
    'a local',
    block('locals', 'l = x_thing.a.id') + thing('b', 'v = local.l'),
    '',
    B,
    ['x_thing.a'],
  ],
  ['a nested block', thing('b', block('rule', 'v = x_thing.a.id')), '', B, ['x_thing.a']],
  [
    'its provider',
    block('provider "x"', 'v = y_thing.p.id') + block('resource "y_thing" "p"') + thing('b'),
    '',
    B,
    ['y_thing.p'],
  ],
  [
    "a module's variable",
    call('v = x_thing.a.id', 'w = x_thing.other.id'),
    thing('b', 'v = var.v'),
    INNER,
    ['x_thing.a'],
  ],
  ["its module's depends_on", call('depends_on = [x_thing.a]'), thing('b'), INNER, ['x_thing.a']],
  [
    "a module's output",
    call() + thing('b', 'v = module.m.o'),
    MODULE,
    B,
    ['module.m.x_thing.shown'],
  ],
  [
    'a whole module',
    call() + thing('b', 'depends_on = [module.m]'),
    MODULE,
    B,
    ['module.m.x_thing.hidden', 'module.m.x_thing.shown'],
  ],
  ['no text or comment', thing('b', 'v = "x_thing.a.id" # x_thing.other.id'), '', B, []],
])('a resource waits for what it reaches through %s', async (_, root, inner, address, expected) => {
  expect([...(await graphOf(root, inner)).of(address)].sort()).toEqual(expected)
})

test('its instances rest on its for_each, and not on its other arguments', async () => {
  const graph = await graphOf(thing('b', 'for_each = x_thing.a.tags', 'v = x_thing.other.id'))
  expect([...graph.behindInstancesOf(B)]).toEqual(['x_thing.a'])
})

test('locals that refer to each other end the search', async () => {
  const locals = block('locals', 'l = [local.k, x_thing.a.id]', 'k = local.l')
  expect([...(await graphOf(locals + thing('b', 'v = local.k'))).of(B)]).toEqual(['x_thing.a'])
})

const TRIGGER = 'x_thing.a[each.key].id'

test.each([
  [
    'HCL',
    thing(
      'b',
      'for_each = x_thing.other.tags',
      block('lifecycle', `replace_triggered_by = [${TRIGGER}]`),
    ),
    {},
  ],
  [
    'JSON',
    '',
    {
      resource: {
        x_thing: {
          b: { depends_on: ['x_thing.other'], lifecycle: { replace_triggered_by: [TRIGGER] } },
        },
      },
    },
  ],
])(
  'what triggers a replacement is told from what else it waits for, in %s',
  async (_, root, json) => {
    const graph = await graphOf(root, '', json)
    expect([...graph.referredToBy(B, 'replace_triggered_by')]).toEqual(['x_thing.a'])
    expect([...graph.of(B)].sort()).toEqual(['x_thing.a', 'x_thing.other'])
  },
)
