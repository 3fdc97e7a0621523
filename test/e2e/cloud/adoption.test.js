import { createScriptedStack, createStack, startProvider } from '../../lab/index.js'
import { adviceWith, expectFailed, expectRecovered, expectRefusal } from '../support/results.js'
import { failureOf } from '../support/results.js'

/** A stack whose one resource meets `error`, and whose provider knows the object only by `id`. */
async function conflictOf(type, error, id) {
  const object = { id, name: 'web', value: 'older' }
  const resource = {
    attributes: { name: { required: true, replaces: true }, value: {} },
    create: () => {
      throw new Error(error)
    },
    read: (values) => values.id === id && object,
    update: ({ value }) => Object.assign(object, { value }),
  }
  const source = `hashicorp/${type.split('_')[0]}`
  const { files, env } = await startProvider({
    source,
    arguments: {},
    resources: { [type]: resource },
  })
  const main = `resource "${type}" "it" {\n name = "web"\n value = "declared"\n}`
  const stack = createStack({ provider: null, env, files: { ...files, 'main.tf': main } })
  return { stack, object, address: `${type}.it` }
}

const AZURE_ID = '/subscriptions/0000/resourceGroups/web'
const GOOGLE_ID = 'projects/shop/global/networks/web'

test.each([
  [
    'aws_iam_role',
    'creating IAM Role (web): EntityAlreadyExists: Role with name web already exists.',
    'web',
  ],
  [
    'azurerm_resource_group',
    `A resource with the ID "${AZURE_ID}" already exists - to be managed via Terraform this resource needs to be imported into the State. Please see the resource documentation for "azurerm_resource_group" for more information.`,
    AZURE_ID,
  ],
  [
    'google_compute_network',
    `Error creating Network: googleapi: Error 409: The resource '${GOOGLE_ID}' already exists, alreadyExists`,
    GOOGLE_ID,
  ],
])('derives the import ID of %s, and updates it in place', async (type, error, id) => {
  const { stack, object, address } = await conflictOf(type, error, id)

  expectRecovered(await stack.action({ command: 'apply', adopt: address }))

  expect(object.value).toBe('declared')
  expect(await stack.plan()).toEqual({})
})

test("takes the import ID from a user's record", async () => {
  const { stack, object, address } = await conflictOf(
    'acme_kiln',
    'web already exists',
    'kilns/web',
  )
  stack.write({
    '../rules.yml': "version: 1\ntypes: [{ type: acme_*, import-id: 'kilns/{name}' }]",
  })

  expectRecovered(await stack.action({ command: 'apply', adopt: address, rules: 'rules.yml' }))

  expect(object.value).toBe('declared')
})

test('asks for ADDRESS => ID where it cannot be derived', async () => {
  const error = "InvalidGroup.Duplicate: The security group 'web' already exists for VPC 'vpc-1'"
  const { stack, address } = await conflictOf('aws_security_group', error, 'sg-1')

  const asked = await stack.action({ command: 'apply', adopt: address })
  const given = await stack.action({ command: 'apply', adopt: `${address} => sg-1` })

  expectFailed(asked, 'already-exists')
  expect(failureOf(asked, address).nextStep).toMatchObject(
    adviceWith('adopt-with-id', `adopt: |\n  ${address} => REPLACE_WITH_IMPORT_ID`),
  )
  expectRecovered(given)
  expect(await stack.state()).toEqual([address])
})

test.each([
  ['that state has under another address', ['old', 'new']],
  ['that the plan has yet to delete', ['new']],
])('refuses a given ID %s', async (_, labels) => {
  const script = {
    create({ name }, { objects }) {
      if (objects.has(name)) throw new Error(`thing "${name}" already exists`)
    },
    delete(_, { attempt }) {
      if (attempt === 1) throw new Error('503 Service Unavailable')
    },
  }
  const thing = (label) => `resource "lab_thing" "${label}" { name = "web" }\n`
  const stack = await createScriptedStack({ script, files: { 'main.tf': thing('old') } })
  await stack.apply()
  stack.write({ 'main.tf': labels.map(thing).join('') })

  const result = await stack.action({ command: 'apply', adopt: 'lab_thing.new => web' })

  expectFailed(result, 'already-exists')
  expectRefusal(result, 'lab_thing.new', 'in-state-elsewhere', 'lab_thing.old')
  expect(await stack.state()).toEqual(['lab_thing.old'])
  expect([...stack.objects.keys()]).toEqual(['web'])
})

test("adopts the object in the resource's own region, beside its namesake in state", async () => {
  const objects = new Map([['eu-west-1', 'older']])
  const resource = {
    attributes: { name: { replaces: true }, region: { replaces: true }, value: {} },
    create({ name, region, value }) {
      if (objects.has(region)) throw new Error(`The repository with name '${name}' already exists`)
      objects.set(region, value)
      return { id: name }
    },
    import(given) {
      const [id, region = 'us-east-1'] = given.split('@')
      return { id, name: id, region }
    },
    read: (state) => objects.has(state.region) && { ...state, value: objects.get(state.region) },
    update: ({ region, value }) => void objects.set(region, value),
  }
  const { files, env } = await startProvider({
    source: 'hashicorp/aws',
    resources: { aws_ecr_repository: resource },
  })
  const main = `resource "aws_ecr_repository" "it" {
    for_each = toset(["us-east-1", "eu-west-1"])
    name     = "web"
    region   = each.key
    value    = each.key
  }`
  const stack = createStack({ provider: null, env, files: { ...files, 'main.tf': main } })

  expectRecovered(await stack.action({ command: 'apply', adopt: 'aws_ecr_repository.it' }))

  expect(Object.fromEntries(objects)).toEqual({
    'us-east-1': 'us-east-1',
    'eu-west-1': 'eu-west-1',
  })
  expect(await stack.plan()).toEqual({})
})
