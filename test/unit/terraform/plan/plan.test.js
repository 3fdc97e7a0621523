import { secretsOfPlan } from '../../../../src/secrets/found.js'
import { countsOf, listingOfPlan } from '../../../../src/terraform/plan/listing.js'
import { expressionsOf, isChange, parsePlan } from '../../../../src/terraform/plan/plan.js'

const resource = (actions, change, more) => ({
  ...{ address: 'a.b', mode: 'managed', type: 'a', provider_name: 'registry.example/acme/a' },
  ...{ change: { actions, ...change }, ...more },
})
const parse = (json) => parsePlan(JSON.stringify(json))

test.each([
  [resource(['no-op']), 'no-op', false],
  [resource(['no-op'], { importing: { identity: {} } }), 'no-op', true],
  [resource(['no-op'], {}, { previous_address: 'a.c' }), 'no-op', true],
  [resource(['create', 'delete']), 'replace', true],
  [resource(['forget']), 'forget', true],
  [resource(['from-the-future']), 'unknown', true],
])('reads change %#', (json, action, changes) => {
  const [change] = parse({ resource_changes: [json] }).changes
  expect([change.action, change.provider, isChange(change)]).toEqual([action, 'acme/a', changes])
})

test.each([
  [{ resource_changes: [resource(['hibernate'])] }, 'the action "hibernate" on a.b'],
  [{ resource_changes: [resource(['update', 'delete'])] }, 'the action "update,delete" on a.b'],
  [{ resource_changes: [resource(['read'], {}, { mode: 'list' })] }, 'the action "read" on a.b'],
  [{ deferred_changes: [{}] }, '"deferred_changes" in the plan'],
  [{ action_invocations: [{ address: 'action.a.b' }] }, 'what invokes action.a.b'],
  [{ format_version: '2.0' }, 'a plan in format 2.0'],
])('says what it does not know in %j', (json, unknown) => {
  expect(parse(json).unknowns).toEqual([unknown])
})

test('takes an empty part, and the opening of an ephemeral resource, for nothing', () => {
  const opened = resource(['open'], {}, { mode: 'ephemeral' })
  const plan = parse({ deferred_changes: [], resource_changes: [opened] })
  expect(plan).toMatchObject({ unknowns: [], changes: [] })
})

test.each([
  [['forget', 'create'], 0],
  [['create', 'forget'], 0],
  [['delete', 'create'], 1],
])('counts %j as one to add and %i to destroy', (actions, remove) => {
  const listing = listingOfPlan(parse({ resource_changes: [resource(actions)] }))
  expect(countsOf(listing)).toEqual({ add: 1, change: 0, remove })
})

test.each([
  ['a destroy plan', [resource(['delete'])], true],
  [
    'a removed block',
    [resource(['delete'], {}, { action_reason: 'delete_because_no_resource_config' })],
    false,
  ],
  ['an empty plan', [], false],
])('tells whether %s is in destroy mode', (_, changes, expected) => {
  expect(parse({ resource_changes: changes }).destroysEverything).toBe(expected)
})

test('finds every secret, and nothing else', () => {
  const manifest = { kind: 'Secret', data: { k: 'ZGF0YQ==' }, stringData: { k: 'plain' } }
  const prior = { values: { key: 'prior' }, sensitive_values: { key: true } }
  const plan = parse({
    variables: { token: { value: { deep: ['variable'] } }, region: { value: 'public' } },
    configuration: { root_module: { variables: { token: { sensitive: true } } } },
    resource_changes: [
      resource(['update'], {
        before: { list: ['public', 'old'] },
        before_sensitive: { list: [false, true] },
        after: { manifest },
      }),
    ],
    resource_drift: [resource(['update'], { after: { pin: 1234 }, after_sensitive: true })],
    prior_state: { values: { root_module: { child_modules: [{ resources: [prior] }] } } },
    output_changes: { out: { actions: ['create'], after: 'output', after_sensitive: true } },
  })
  expect(secretsOfPlan(plan).sort()).toEqual([
    '1234',
    'ZGF0YQ==',
    'data',
    'old',
    'output',
    'plain',
    'prior',
    'variable',
  ])
})

test("finds the arguments of an instance's block in a module", () => {
  const module = { resources: [{ address: 'a.b', expressions: { name: {} } }] }
  const plan = parse({ configuration: { root_module: { module_calls: { m: { module } } } } })
  expect(expressionsOf(plan, 'module.m["x"].a.b[0]')).toEqual({ name: {} })
  expect(expressionsOf(plan, 'a.b')).toBeUndefined()
})
