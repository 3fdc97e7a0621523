import { resourceIdentityOf } from '../../../../src/platforms/cloud/identity.js'

const schema = {
  attributes: {
    name: { required_for_import: true },
    account_id: { optional_for_import: true },
    region: { optional_for_import: true },
  },
}

test.each([
  [{ name: 'a', region: 'r', size: 1 }, { arn: true }, { name: 'a', region: 'r' }],
  [{ name: 'a', region: null }, undefined, { name: 'a' }],
  [{ name: 0, region: false }, {}, { name: 0, region: false }],
  [{ name: '' }, {}, undefined],
  [{ region: 'r' }, {}, undefined],
  [{ region: 'r' }, { name: true }, undefined],
  [{ name: 'a' }, { region: true }, undefined],
  [{ name: ['a', null] }, { name: [false, true] }, undefined],
  [{ name: 'a' }, true, undefined],
])('the identity of %j with unknown %j is %j', (values, unknown, identity) => {
  expect(resourceIdentityOf(schema, { values, unknown })).toEqual(identity)
})
