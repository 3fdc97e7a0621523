// A unit test, though it runs Terraform, because end-to-end tests cannot import the table.
import { aws } from '../../../../../src/platforms/cloud/status/aws.js'
import { install } from '../../../../lab/install.js'
import { createStack } from '../../../../lab/stack.js'
import { AWS_PROVIDER } from '../../../../lab/tools.js'

let schemas
beforeAll(async () => {
  await install(['terraform', 'aws'])
  const pin = `aws = { source = "hashicorp/aws", version = "${AWS_PROVIDER}" }`
  const files = { 'main.tf': `terraform {\n  required_providers {\n    ${pin}\n  }\n}\n` }
  const stack = createStack({ provider: null, files })
  const { code, stdout, stderr } = await stack.terraform('providers', 'schema', '-json')
  if (code !== 0) throw new Error(stderr)
  schemas = Object.values(JSON.parse(stdout).provider_schemas)[0].resource_schemas
}, 900_000)

const rows = aws.entries.flatMap((entry) => entry.types.map((type) => ({ ...entry, type })))

test.each(rows)('$type has $attribute, a string that only the provider sets', (row) => {
  const { attributes, block_types: blocks } = schemas[row.type].block
  const [root, ...inner] = row.attribute.split('[0].')
  const { computed, optional = false, type } = attributes[root]
  // A block's type is written as ['list', ['object', {name: type}]].
  const innermost = inner.reduce(([, [, members]], name) => members[name], type)
  expect({ computed, optional, type: innermost }).toEqual({
    computed: true,
    optional: false,
    type: 'string',
  })
  expect(Object.keys({ ...attributes, ...blocks })).toEqual(
    expect.arrayContaining(row.unlessSet ?? []),
  )
})

test('each misleading type has a computed `status` or `state`', () => {
  const hasNone = (type) => {
    const { status, state } = schemas[type]?.block.attributes ?? {}
    return !status?.computed && !state?.computed
  }
  expect(aws.misleading.filter(hasNone)).toEqual([])
})
