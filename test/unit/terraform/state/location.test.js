import { differingSettings } from '../../../../src/terraform/state/location.js'

test.each([
  [{ path: null }, undefined, []],
  [{ key: 'prod', bucket: 'b' }, { key: 'dev', bucket: 'b' }, ['key']],
  [{ secret_suffix: 'prod' }, { secret_suffix: 'dev' }, ['secret_suffix']],
  [{ workspaces: [{ name: 'prod' }] }, { workspaces: [{ name: 'dev' }] }, ['workspaces[0].name']],
  [{ access_key: 'a', secret_key: 'a', assume_role: { role_arn: 'a' } }, { token: 'b' }, []],
  [{ conn_str: 'postgres://a:b@db/prod' }, { conn_str: 'postgres://c:d@db/prod' }, []],
  [{ conn_str: 'postgres://a:b@db/prod' }, { conn_str: 'postgres://a:b@db/dev' }, ['conn_str']],
])('%j and %j differ in %j', (a, b, names) => {
  expect(differingSettings({ config: a }, { config: b })).toEqual(names)
})
