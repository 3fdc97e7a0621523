// Stacks whose state is written directly, since applying them first would take longer than the runs.
import { randomBytes } from 'node:crypto'
import { range } from 'es-toolkit/math'
import { mapValues } from 'es-toolkit/object'
import { startHttpBackend } from '../../test/e2e/support/backend.js'
import { createScriptedStack, createStack } from '../../test/lab/index.js'
import { withoutTuning } from '../support/stack.js'

const PER_BLOCK = 50
const KEY_LENGTH = 20_000
const SETTINGS = range(10).map((n) => `setting_${n}`)

/** As in a real stack, the resources are spread over blocks. `each` takes a block's name and keys. */
const blocksOf = (size, each) =>
  range(0, size, PER_BLOCK).map((from) =>
    each(`group_${from / PER_BLOCK}`, range(Math.min(PER_BLOCK, size - from))),
  )

function stateOf(type, provider, size, instanceOf) {
  const resources = blocksOf(size, (name, keys) => ({
    ...{ mode: 'managed', type, name, provider: `provider["${provider}"]` },
    instances: keys.map((key) => ({ index_key: key, ...instanceOf(`${name}-${key}`) })),
  }))
  return JSON.stringify({ version: 4, serial: 1, lineage: 'bench', resources })
}

function configurationOf(type, size, body) {
  const block = (name, { length }) =>
    `resource "${type}" "${name}" {\ncount = ${length}\n${body(`${name}-\${count.index}`)}\n}\n`
  return blocksOf(size, block).join('')
}

/** A stack of `terraform_data` with ten settings each, all of which the next plan changes. */
export async function changedStack(size) {
  const backend = await startHttpBackend()
  const settings = (name, age) =>
    Object.fromEntries(SETTINGS.map((key) => [key, `${age} ${key} of ${name}`]))
  backend.state = stateOf('terraform_data', 'terraform.io/builtin/terraform', size, (id) => {
    const value = settings(id, 'old')
    const input = { value, type: ['object', mapValues(value, () => 'string')] }
    return { attributes: { id, input, output: input } }
  })
  const body = (name) => `input = ${JSON.stringify(settings(name, 'new'))}`
  const files = { 'main.tf': backend.block + configurationOf('terraform_data', size, body) }
  return withoutTuning(createStack({ provider: null, files }))
}

/**
 * A stack of the stand-in provider, with `body` in each block. With `valuesOf`, which takes a name,
 * the objects exist already. Otherwise state is empty.
 */
export async function thingsStack(size, { script, body = '', valuesOf, more = '' }) {
  const backend = await startHttpBackend()
  const main = configurationOf('lab_thing', size, (name) => `name = "${name}"\n${body}`)
  const files = { 'main.tf': backend.block + main + more }
  const stack = withoutTuning(await createScriptedStack({ script, files }))
  if (valuesOf) {
    backend.state = stateOf('lab_thing', 'registry.terraform.io/hashicorp/lab', size, (name) => {
      const attributes = { id: name, name, ...valuesOf(name) }
      stack.objects.set(name, attributes)
      const marked = attributes.secret ? [[{ type: 'get_attr', value: 'secret' }]] : []
      return { attributes, sensitive_attributes: marked }
    })
  }
  return Object.assign(stack, { backend })
}

/** A stack whose state has so many megabytes of keys, in lines of 64. Its plan adds one resource. */
export function secretsStack(megabytes) {
  const key = () => randomBytes((KEY_LENGTH * 3) / 4).toString('base64')
  return thingsStack((megabytes * 1e6) / KEY_LENGTH, {
    script: { attributes: { secret: { computed: true, sensitive: true } } },
    valuesOf: () => ({ secret: key().replace(/.{64}/g, '$&\n') }),
    more: 'resource "lab_thing" "new" { name = "new" }',
  })
}

/** Folders named `test-N`, each a stack of one resource. */
export function suiteStacks(size) {
  const main = 'resource "terraform_data" "it" {}\noutput "id" { value = terraform_data.it.id }'
  const files = Object.fromEntries(range(size).map((n) => [`test-${n}/main.tf`, main]))
  return withoutTuning(createStack({ provider: null, files }))
}
