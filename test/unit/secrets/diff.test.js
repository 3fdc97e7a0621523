import { hideCopies } from '../../../src/secrets/diff.js'

const ADDRESS = 'kubernetes_manifest.it["a b"]'

/** The body of one resource's diff, once the copies in it are hidden. */
function hide(body, change, { type = 'kubernetes_manifest', secrets = [] } = {}) {
  const lines = body.split('\n').slice(1)
  const diff = [
    `  # ${ADDRESS} will be updated`,
    `  ~ resource "${type}" "it" {`,
    ...lines,
    '    }',
  ]
  const changes = change ? [{ address: ADDRESS, type, ...change }] : []
  const shown = hideCopies(diff.join('\n'), { changes, drift: [], marked: secrets })
  return ['', ...shown.split('\n').slice(2, -1)].join('\n')
}

const marked = (manifest) => ({ afterSensitive: { manifest } })

test('a heredoc cannot end itself early, and what follows it stays', () => {
  const body = `
      ~ object = {
          ~ "a.b" = <<-EOT # forces replacement
              - pin
                EOT
                }
            EOT -> jsonencode(
                ["pin"]
            )
            other = "open"
            # (2 unchanged attributes hidden)
        }`
  expect(hide(body, marked({ 'a.b': true }))).toBe(`
      ~ object = {
          ~ "a.b" = (sensitive value) # forces replacement
            other = "open"
            # (2 unchanged attributes hidden)
        }`)
})

test('in a list, only what the configuration has openly stays, wherever it has moved', () => {
  const change = {
    after: { manifest: { args: ['open', 'x'] } },
    ...marked({ args: [false, true] }),
  }
  const body = `
      ~ object = {
          ~ args = [
              - "drifted",
              + "x",
                "open",
            ]
        }`
  expect(hide(body, change)).toBe(body.replace(/"drifted"|"x"/g, '(sensitive value)'))
})

test.each([
  ['a sensitive map, with its keys', marked({ data: true }), 'data'],
  ['what was sensitive before', { beforeSensitive: { manifest: { data: true } } }, 'data'],
  [
    "the data that a Secret's sensitive stringData becomes",
    { after: { manifest: { kind: 'Secret' } }, ...marked({ stringData: true }) },
    'data',
  ],
  ['a key that it cannot read', marked({ 'a\x01': true }), '"a\\x01"'],
])('hides %s', (_, change, key) => {
  const body = `
      - object = {
          - ${key} = {
              - key = "x"
            } -> null
        }`
  expect(hide(body, change)).toBe(`
      - object = {
          - ${key} = (sensitive value) -> null
        }`)
})

test("hides a Secret's unmarked data, and kubectl's copy of it", () => {
  const body = `
      + manifest = {
          + stringData = {
              + pin = "x"
            }
        }
      + object = {
          + metadata = {
              + annotations = {
                  + "kubectl.kubernetes.io/last-applied-configuration" = "x"
                }
            }
        }`
  const change = { after: { manifest: { kind: 'Secret', stringData: { pin: 'x' } } } }
  expect(hide(body, change)).toBe(body.replaceAll('"x"', '(sensitive value)'))
})

test.each([
  ['helm_release', { afterSensitive: { values: [true] } }],
  ['any_other', { before: { metadata: [{ values: '["x"]' }] } }],
])('hides the copy of a sensitive document in %s', (type, change) => {
  const body = `
      ~ metadata = [
          - {
              - values = jsonencode(
                    ["x"]
                )
            },
        ] -> (known after apply)`
  expect(hide(body, change, { type, secrets: ['["x"]'] })).toBe(
    body.replace(/jsonencode[^)]*\)/, '(sensitive value)'),
  )
})

test.each([
  ['that the plan does not have', '\n      + object = "x"', undefined],
  ['that is laid out in an unknown way', '\n   + object = "x"', marked(true)],
])('hides all of a manifest %s', (_, body, change) => {
  expect(hide(body, change).trim()).toBe('# (attributes hidden: they may be sensitive)')
})
