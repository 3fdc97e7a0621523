import { Configuration } from '../../../../src/terraform/hcl/configuration.js'
import { declaredSecrets } from '../../../../src/terraform/hcl/declared-secrets.js'
import { loadHcl } from '../../../../src/terraform/hcl/parser.js'
import { RootExpression } from '../../../../src/terraform/hcl/root-expression.js'
import { directoryWith } from '../../support/directory.js'

const MODULES = {
  '.terraform/modules/modules.json': {
    Modules: [
      { Key: 'outer', Dir: 'outer' },
      { Key: 'outer.inner', Dir: 'inner' },
    ],
  },
}

async function read(files, { engine = 'terraform', env = {}, args = [] } = {}) {
  const directory = directoryWith({ ...MODULES, ...files })
  return new Configuration(await loadHcl(), { directory, engine, env, args })
}

const block = (head, ...lines) => `${head} {\n${lines.join('\n')}\n}\n`
const provider = (host, ...lines) => block('provider "kubernetes"', `host = "${host}"`, ...lines)
const secret = (...lines) => block('resource "kubernetes_secret" "a"', ...lines)
const TWO = provider('default') + provider('blue', 'alias = "blue"')

describe("a resource's provider block", () => {
  const ROOT = [[], 'kubernetes_secret.a["x"]']
  const INNER = [['outer', 'inner'], 'module.outer[0].module.inner.kubernetes_secret.a']

  test.each([
    ['the default', ROOT, { 'main.tf': TWO + secret() }, '"default"'],
    ['an alias', ROOT, { 'main.tf': TWO + secret('provider = kubernetes.blue') }, '"blue"'],
    ['none', ROOT, { 'main.tf': secret() }, undefined],
    ['inherited', INNER, { 'main.tf': TWO, 'inner/main.tf': secret() }, '"default"'],
    ["a module's own", INNER, { 'main.tf': TWO, 'outer/main.tf': provider('own') }, '"own"'],
    [
      'passed down under other names',
      INNER,
      {
        'main.tf':
          TWO +
          block(
            'module "outer"',
            block('providers =', '# Blue.', 'kubernetes.far = kubernetes.blue'),
          ),
        'outer/main.tf': block('module "inner"', 'providers = { kubernetes = kubernetes.far }'),
        'inner/main.tf': block('provider "kubernetes"') + secret(),
      },
      '"blue"',
    ],
    ['overridden', ROOT, { 'a_override.tf': provider('over'), 'main.tf': TWO }, '"over"'],
    [
      'with a mark and CRLF',
      ROOT,
      { 'main.tf': `\uFEFF${TWO.replaceAll('\n', '\r\n')}` },
      '"default"',
    ],
    [
      'in JSON',
      ROOT,
      {
        'main.tf.json': {
          provider: { kubernetes: [{ host: 'default' }, { alias: 'blue', host: '${var.host}' }] },
          resource: { kubernetes_secret: { a: { provider: 'kubernetes.blue' } } },
        },
      },
      '"${var.host}"',
    ],
  ])('%s', async (_, [scope, address], files, host) => {
    const configuration = await read(files)
    const found = configuration.provider(scope, configuration.providerReference(address))
    expect(found.block?.attributes.get('host')).toBe(host)
  })

  test.each([
    ['terraform', '"tf"'],
    ['tofu', '"tofu"'],
  ])('%s reads its own of two twin files', async (engine, host) => {
    const configuration = await read(
      { 'a.tf': provider('tf'), 'a.tofu': provider('tofu') },
      { engine },
    )
    expect(configuration.provider([], 'kubernetes').block.attributes.get('host')).toBe(host)
  })

  test.each(['kubernetes.red', 'kubernetes.blue[each.key]'])(
    '%s is not guessed',
    async (reference) => {
      const configuration = await read({ 'main.tf': TWO })
      expect(() => configuration.provider([], reference)).toThrow(reference)
    },
  )
})

test.each([
  [{ 'main.tf': secret(block('provisioner "local-exec"')) }, true],
  [{ 'main.tf': secret(block('provisioner "local-exec"', 'when = destroy')) }, false],
  [{ 'main.tf': secret('# provisioner "local-exec" {}') }, false],
  [
    { 'main.tf.json': { resource: { kubernetes_secret: { a: { provisioner: [{ file: {} }] } } } } },
    true,
  ],
])('finds a create provisioner: %#', async (files, expected) => {
  expect((await read(files)).hasProvisioner('kubernetes_secret.a[0]', 'create')).toBe(expected)
})

describe('expressions for the console', () => {
  const files = {
    'main.tf':
      block('locals', 'host = aws_eks_cluster.c.endpoint', 'loop = local.loop') +
      block('module "outer"', 'host = local.host') +
      block('variable "token"', 'ephemeral = true'),
    'outer/main.tf': block('variable "port"', 'default = 443') + secret(),
    'inner/main.tf': block('output "url"', 'value = path.module'),
  }
  const known = [
    { address: 'data.auth.c', values: { token: '${x}' } },
    { address: 'module.outer.kubernetes_secret.a[0]', values: { id: 1 } },
  ]
  const root = async () =>
    new RootExpression(await read(files, { args: ['-var=token=abc'] }), known)

  test.each([
    [[], 'local.host', '(aws_eks_cluster.c.endpoint)'],
    [[], 'data.auth.c.token', '({ "token" = "$${x}" }).token'],
    [[], '"${var.token}${var.other}"', '"${("abc")}${var.other}"'],
    [['outer'], '[var.host, var.port]', '[((aws_eks_cluster.c.endpoint)), (443)]'],
    [['outer'], 'module.inner.url', '(("inner"))'],
    [['outer'], 'kubernetes_secret.a[0].id', '([{ "id" = 1 }])[0].id'],
  ])('in %j, %s is %s', async (scope, expression, rewritten) => {
    expect((await root()).of(scope, expression)).toBe(rewritten)
  })

  test.each([
    [[], 'local.loop', 'circle'],
    [['outer'], 'data.auth.c.token', 'is not known'],
    [['outer'], 'var.token', 'is not known'],
  ])('in %j, %s is not guessed', async (scope, expression, message) => {
    const rewriter = await root()
    expect(() => rewriter.of(scope, expression)).toThrow(message)
  })

  test('a block with comments and a heredoc becomes one line', async () => {
    const text = block('exec', 'args = [ # First.', '"a",', ']', 'env = <<-END', '  "b"', '  END')
    const rewritten = (await root()).ofBlock([], (await loadHcl()).parse(text))
    expect(rewritten.replaceAll(' ', '')).toBe(
      '{"exec"=concat([{"args"=(["a",]),"env"=("\\"b\\"\\n")}])}',
    )
  })
})

describe('declared secrets', () => {
  const variable = (...lines) => block('variable "s"', 'sensitive = true', ...lines)

  test("every value given to a sensitive variable, in Terraform's order", async () => {
    const files = {
      'main.tf': variable('default = "default"'),
      'terraform.tfvars': 's = "tfvars"\nother = "public"\n',
      'a.auto.tfvars.json': { s: 'auto' },
      'prod.tfvars': 's = "file"\n',
    }
    const given = { env: { TF_VAR_s: 'env' }, args: ['-var-file=prod.tfvars', '-var=s=fl"ag'] }
    expect(declaredSecrets(await read(files, given))).toEqual([
      'default',
      'env',
      'tfvars',
      'auto',
      'file',
      'fl"ag',
    ])
  })

  test.each([
    ["a map's values", { 'main.tf': variable('default = { key = "hidden" }') }],
    ['the same under a quoted key', { 'main.tf': variable('default = { "key" = "hidden" }') }],
    [
      'a call of sensitive',
      { 'main.tf': block('locals', 'a = "hidden"', 'b = sensitive(local.a)') },
    ],
    [
      "a module's argument",
      { 'main.tf': block('module "outer"', 's = "hidden"'), 'outer/main.tf': variable() },
    ],
    ["a provider's credential", { 'main.tf': provider('public', 'token = "hidden"') }],
    ['the same under a bare label', { 'main.tf': block('provider vault', 'token = "hidden"') }],
    ['the same in JSON', { 'main.tf.json': { provider: { vault: { token: 'hidden' } } } }],
  ])('%s', async (_, files) => {
    expect(declaredSecrets(await read(files))).toEqual(['hidden'])
  })
})
