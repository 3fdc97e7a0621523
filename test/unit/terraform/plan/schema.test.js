import { isComputed, parseSchemas } from '../../../../src/terraform/plan/schema.js'

const attributes = {
  id: { computed: true },
  name: { optional: true, computed: true },
  size: { optional: true },
}
const block = {
  attributes: {
    ...attributes,
    nested: { optional: true, nested_type: { nesting_mode: 'single', attributes } },
  },
  block_types: {
    metadata: { nesting_mode: 'list', block: { attributes } },
    rule: { nesting_mode: 'set', block: { attributes } },
  },
}
const schemas = parseSchemas(
  JSON.stringify({
    provider_schemas: {
      'registry.example/acme/things': { resource_schemas: { thing: { block } } },
    },
  }),
)

test.each([
  ['a computed attribute', ['id'], {}, true],
  ['an argument', ['size'], {}, false],
  ['a default', ['name'], {}, true],
  ['a default that is overridden', ['name'], { name: {} }, false],
  ['a default of a resource with no block', ['metadata', 0, 'name'], undefined, true],
  ['a default in a block', ['metadata', 0, 'name'], { metadata: [{}] }, true],
  [
    'an argument of the second block',
    ['metadata', 1, 'name'],
    { metadata: [{}, { name: {} }] },
    false,
  ],
  ['what a dynamic block may set', ['metadata', 0, 'name'], {}, false],
  ['what a dynamic block cannot set', ['metadata', 0, 'id'], {}, true],
  ['what a member of a set may set', ['rule', 0, 'name'], { rule: [{}] }, false],
  ['what a nested attribute may set', ['nested', 'name'], { nested: {} }, false],
  ['what a nested attribute cannot set', ['nested', 'id'], { nested: {} }, true],
  ['what the schema lacks', ['other'], {}, false],
])('whether the provider decides %s', (_, path, expressions, expected) => {
  const change = { provider: 'acme/things', type: 'thing' }
  expect(isComputed(schemas, change, expressions, path)).toBe(expected)
})
