import { cluster, createStack, HELM_PROVIDER, widgets } from '../../lab/index.js'
import { helmProvider } from '../support/helm.js'
import { everythingFrom } from '../support/leaks.js'
import * as k8s from '../support/objects.js'
import { expectClean, expectFailed, expectRecovered, failureOf } from '../support/results.js'

const HIDDEN = '(sensitive value) -> (sensitive value)'
// Neither its name nor the key that it is given to says that it is a secret.
const VARIABLE = 'variable "word" {\n  sensitive = true\n  default = "hush-new-variable"\n}\n'

const manifest = (label, namespace, apiVersion, kind, body) => `
resource "kubernetes_manifest" "${label}" {
  manifest = {
    apiVersion = "${apiVersion}"
    kind       = "${kind}"
    metadata   = { name = "${label}", namespace = "${namespace}" }
    ${body}
  }
}
`

const lineOf = ({ path, before, after }) => `${path}: ${before} -> ${after}`

/** `expected` has each address's lines. The report has no others, and the log and summary these. */
function expectShown(result, expected) {
  const { predictions, failures } = result.report
  const entries = [...predictions, ...failures].filter(({ differences }) => differences)
  const lines = entries.map(({ address, differences }) => [address, differences.map(lineOf).sort()])
  expect(Object.fromEntries(lines)).toEqual(expected)
  for (const { address, differences } of entries) {
    for (const { path, before, after } of differences) {
      expect(result.log).toContain(lineOf({ path, before, after }))
      expect(result.summary).toContain(`| \`${[address, path, before, after].join('` | `')}\` |`)
    }
  }
  expectNoSecret(result)
}

/** Each secret here starts with "hush-". The log has the annotations. */
function expectNoSecret(result) {
  const secrets = new RegExp(`.{0,80}(hush-|${btoa('hush-').slice(0, 6)}).{0,20}`, 'g')
  expect(everythingFrom(result).match(secrets)).toBeNull()
}

async function objectsInTheWay() {
  const namespace = await cluster.namespace()
  const create = (path, name, body, metadata) =>
    cluster.create(path, { metadata: { name, ...metadata }, ...body })
  const secret = { data: { word: btoa('hush-old-data'), extra: btoa('hush-old-extra') } }
  const labels = { team: 'web' }
  const annotations = {
    'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(secret),
  }
  await create(k8s.services(namespace), 'web', {
    spec: { selector: { app: 'old' }, ports: [{ port: 80, targetPort: 8080 }] },
  })
  await create(k8s.secrets(namespace), 'typed', secret, { labels, annotations })
  await create(
    k8s.secrets(namespace),
    'secret',
    { data: { word: secret.data.word } },
    { annotations },
  )
  await create(widgets.path(namespace), 'widget', {
    ...{ apiVersion: widgets.apiVersion, kind: widgets.kind },
    spec: { size: 1, word: 'hush-old-field' },
  })
  const data = { mode: 'slow', word: 'hush-old-key' }
  await k8s.createConfigMap(namespace, 'whole', { data })
  await k8s.createConfigMap(namespace, 'shared', { data: { theirs: 'kept' } })

  const declared = (mode) => ({ data: `{ mode = "${mode}", word = var.word }` })
  const spec = `spec {
    selector = { app = "new" }
    port {
      port        = 80
      target_port = 9090
    }
  }`
  const main = [
    VARIABLE,
    k8s.typedResource('kubernetes_service_v1', 'web', namespace, {}, spec),
    k8s.secret(namespace, 'typed', { data: '{ word = "hush-new-data" }' }),
    manifest('secret', namespace, 'v1', 'Secret', `data = { word = "${btoa('hush-new-data')}" }`),
    manifest(
      'widget',
      namespace,
      widgets.apiVersion,
      widgets.kind,
      'spec = { size = 2, word = var.word }',
    ),
    k8s.configMap(namespace, 'whole', declared('fast')),
    k8s.configMap(namespace, 'shared', declared('added')),
  ]
  return createStack({ files: { 'main.tf': main.join('') } })
}

const PATCH_ONLY = 'kubernetes_config_map_v1.shared'
const CHANGES = {
  'kubernetes_service_v1.web': [
    'spec[0].port[0].target_port: "8080" -> "9090"',
    'spec[0].selector.app: "old" -> "new"',
  ],
  'kubernetes_secret_v1.typed': [`data: ${HIDDEN}`, 'metadata[0].labels.team: "web" -> (not set)'],
  'kubernetes_manifest.secret': [`data.word: ${HIDDEN}`],
  'kubernetes_manifest.widget': ['spec.size: 1 -> 2', `spec.word: ${HIDDEN}`],
  'kubernetes_config_map_v1.whole': ['data.mode: "slow" -> "fast"', `data.word: ${HIDDEN}`],
  [PATCH_ONLY]: ['data.mode: (not set) -> "added"', 'data.word: (not set) -> (sensitive value)'],
}
const adopt = Object.keys(CHANGES).filter((address) => address !== PATCH_ONLY)

test('a plan and its apply show the same values before and after, and no secret', async () => {
  const stack = await objectsInTheWay()

  const planned = await stack.action({ adopt })
  const applied = await stack.action({ command: 'apply', adopt })

  expectClean(planned)
  expectShown(planned, CHANGES)
  expect(planned.summary).toContain('Apply will take over and change 6 existing objects.')
  // The manifests are imported, and then their fields are forced.
  expectRecovered(applied, 3)
  expectShown(applied, CHANGES)
  expect(failureOf(applied, PATCH_ONLY).warning).toContain('left out of state')
  expect(applied.summary).toContain('### Takeovers')
})

test('a refusal shows how the live object differs, and offers an import block first', async () => {
  const stack = await objectsInTheWay()

  const refused = await stack.action({ command: 'apply' })

  expectFailed(refused, 'already-exists')
  expectShown(refused, Object.fromEntries(adopt.map((address) => [address, CHANGES[address]])))
  expect(refused.summary).toContain('### How the live objects differ')
  expect(refused.summary).not.toContain('### Takeovers')
  expect(refused.summary).toMatch(/import \{\n {2}to = kubernetes_service_v1\.web[^]*adopt: \|/)
})

test('plan-detail: addresses names what changes, and shows no value', async () => {
  const stack = await objectsInTheWay()
  const inputs = { adopt, 'plan-detail': 'addresses' }

  const results = [await stack.action(inputs), await stack.action({ command: 'apply', ...inputs })]

  expectRecovered(results[1], 3)
  for (const result of results) {
    expect(result.summary).toContain('| `kubernetes_config_map_v1.whole` | `data.mode` |\n')
    expect(everythingFrom(result)).not.toMatch(/"(slow|fast|old|new|8080|9090)\\?"/)
    expectNoSecret(result)
  }
})

test('an apply shows the fields that it takes by force', async () => {
  const namespace = await cluster.namespace()
  const main = (size) =>
    VARIABLE +
    manifest(
      'it',
      namespace,
      widgets.apiVersion,
      widgets.kind,
      `spec = { size = ${size}, word = var.word }`,
    )
  const stack = createStack({ files: { 'main.tf': main(1) } })
  await stack.apply()
  const theirs = { fieldManager: 'operator' }
  await cluster.patch(
    widgets.path(namespace, 'it'),
    { spec: { size: 5, word: 'hush-old-field' } },
    theirs,
  )
  await k8s.createSecret(namespace, 'part', theirs)
  await cluster.patch(
    k8s.secrets(namespace, 'part'),
    { data: { key: btoa('hush-old-data') } },
    theirs,
  )
  const part = { type: 'kubernetes_secret_v1_data', data: '{ key = "hush-new-data" }' }
  stack.write({ 'main.tf': main(2) + k8s.configMap(namespace, 'part', part) })
  const changes = {
    'kubernetes_manifest.it': ['spec.size: 5 -> 2', `spec.word: ${HIDDEN}`],
    'kubernetes_secret_v1_data.part': [`data.key: ${HIDDEN}`],
  }

  const forced = await stack.action({ command: 'apply', adopt: Object.keys(changes) })

  expectRecovered(forced)
  expectShown(forced, changes)
})

test.each(Object.values(HELM_PROVIDER))(
  'Helm provider %s: a release shows its old values, unless one may be secret',
  async (version) => {
    const namespace = await cluster.namespace()
    const release = (name, body) => `
      resource "helm_release" "${name}" {
        name      = "${name}"
        namespace = "${namespace}"
        chart     = "./chart"
        ${body}
      }
    `
    const setSensitive = (value) => {
      const fields = `{\n name = "word"\n value = "${value}"\n }`
      return version.startsWith('2.') ? `set_sensitive ${fields}` : `set_sensitive = [${fields}]`
    }
    const stackOf = (age, size) => {
      const main = [
        VARIABLE.replace('new', age),
        release('open', `values = ["size: ${size}\\nkept: 1"]`),
        release('set', `values = ["size: ${size}"]\n${setSensitive(`hush-${age}-set`)}`),
        release('marked', `values = ["size: ${size}\\nword: \${var.word}"]`),
      ]
      const files = {
        'versions.tf': helmProvider({ version }),
        'main.tf': main.join(''),
        'chart/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0',
        'chart/templates/NOTES.txt': 'The word is {{ .Values.word }}.',
      }
      return createStack({ provider: null, files })
    }
    await stackOf('old', 1).apply()
    const stack = stackOf('new', 2)
    const old = version.startsWith('2.') ? 'metadata[0].values' : 'metadata.values'
    const [chart, hidden] = [
      'chart: "app" -> "./chart"',
      `${old}: (sensitive value) -> (known after apply)`,
    ]
    const changes = {
      'helm_release.open': [
        chart,
        `${old}.kept: 1 -> (known after apply)`,
        `${old}.size: 1 -> (known after apply)`,
        'values[0]: (not set) -> "size: 2\\nkept: 1"',
      ],
      'helm_release.set': [
        chart,
        hidden,
        ...(version.startsWith('2.')
          ? ['set_sensitive: (not set) -> (sensitive value)']
          : [
              'set_sensitive[0].name: (not set) -> "word"',
              'set_sensitive[0].value: (not set) -> (sensitive value)',
            ]),
        'values[0]: (not set) -> "size: 2"',
      ],
      'helm_release.marked': [chart, hidden, 'values[0]: (not set) -> (sensitive value)'],
    }
    const inputs = { adopt: 'helm_release.*' }

    const planned = await stack.action(inputs)
    const applied = await stack.action({ command: 'apply', ...inputs })

    expectShown(planned, changes)
    expectRecovered(applied)
    expectShown(applied, changes)
  },
)
