import { bindingKey, secretKey } from '../lab/ibm/cloud.js'
import { createStack, startGateway, startIbm, tools, until } from '../lab/index.js'

const secret = (name, namespace) => ({ cluster: 'prod', name, namespace, crn: 'crn:v1:old' })
const binding = { cluster: 'prod', namespace: 'shop', servicename: 'db', serviceid: 'db-id' }

const ALB = {
  address: 'ibm_container_alb_cert.web',
  id: 'prod/web/ibm-cert-store',
  record: secret('web', 'ibm-cert-store'),
  hcl: `
    resource "ibm_container_alb_cert" "web" {
      cluster_id  = "prod"
      secret_name = "web"
      cert_crn    = "crn:v1:new"
    }`,
}
const TLS = {
  address: 'ibm_container_ingress_secret_tls.api',
  id: 'prod/api/shop',
  record: secret('api', 'shop'),
  hcl: `
    resource "ibm_container_ingress_secret_tls" "api" {
      cluster          = "prod"
      secret_name      = "api"
      secret_namespace = "shop"
      cert_crn         = "crn:v1:new"
    }`,
}
const BINDING = {
  address: 'ibm_container_bind_service.db',
  id: 'prod/db/shop',
  record: binding,
  hcl: `
    resource "ibm_container_bind_service" "db" {
      cluster_name_id       = "prod"
      namespace_id          = "shop"
      service_instance_name = "db"
    }`,
}
const ALL = [ALB, TLS, BINDING]

const keyOf = ({ record }) => (record.servicename ? bindingKey : secretKey)(record)
const addressesOf = (resources) => resources.map(({ address }) => address)

async function setUp(resources, { credentials = true, tombstones, tool } = {}) {
  const { cloud, api, ...ibm } = await startIbm({ tombstones })
  const stack = createStack({
    tool,
    provider: null,
    files: { ...ibm.files, 'main.tf': resources.map(({ hcl }) => hcl).join('\n') },
    env: { ...ibm.env, ...(credentials && { IC_API_KEY: api.apiKey }) },
  })
  const history = (resource) =>
    cloud.events
      .filter((event) => event.endsWith(keyOf(resource)))
      .map((event) => event.split(' ')[0])
  const reads = () =>
    api.requests.filter(({ method, status }) => method === 'GET' && status === 200)

  /** Resolves once `condition` holds, and fails with the log if the run ends before that. */
  async function during(running, condition) {
    let log
    running.then((result) => (log = result.log))
    await until(() => condition() || log !== undefined)
    if (!condition()) throw new Error(`The run ended before ${condition}:\n${log}`)
  }
  return { cloud, api, stack, history, reads, during }
}

async function deployed(resources, options) {
  const lab = await setUp(resources, options)
  expect(await lab.stack.apply()).toMatchObject({ code: 0 })
  lab.cloud.events.length = 0
  return lab
}

async function occupied(resources, options) {
  const lab = await setUp(resources, options)
  for (const resource of resources) lab.cloud.create(keyOf(resource), resource.record)
  lab.cloud.events.length = 0
  return lab
}

describe.each(ALL)('replacing $address', (resource) => {
  const { address } = resource

  test('fails under plain Terraform', async () => {
    const { stack, history } = await deployed([resource])

    const { code, output } = await stack.apply(`-replace=${address}`)

    expect(code).toBe(1)
    expect(output).toContain('Request failed with status code: 409')
    expect(history(resource)).toEqual(['deleting', 'refused'])
    expect(await stack.state()).toEqual([])
  })

  test('waits until the API says that the old one is gone, then creates it once', async () => {
    const { stack, cloud, history, reads, during } = await deployed([resource])

    const running = stack.action({ command: 'apply', replace: address })
    await during(running, () => reads().length >= 3)
    cloud.finishDeletions()
    const { code, outputs, recoveries, annotations } = await running

    expect({ code, ...outputs }).toMatchObject({ code: 0, outcome: 'recovered', attempts: '2' })
    expect(recoveries).toMatchObject([{ address, class: 'pending-deletion', recovery: 'wait' }])
    expect(annotations).toMatchObject([{ level: 'warning', file: 'stack/main.tf', line: 2 }])
    expect(history(resource)).toEqual(['deleting', 'refused', 'deleted', 'created'])
    expect(await stack.state()).toEqual([address])
    expect(await stack.plan()).toEqual({})
    expect(stack.leftovers()).toEqual([])
  })
})

// These mostly pause, so they run together.
describe('with no credentials', () => {
  test.concurrent.each(ALL)(
    'replacing $address backs off, and still creates it once',
    async (resource) => {
      const { address } = resource
      const { stack, cloud, api, history, during } = await deployed([resource], {
        credentials: false,
      })

      const running = stack.action({ command: 'apply', replace: address, 'recovery-timeout': '1m' })
      await during(running, () => history(resource).includes('refused'))
      cloud.finishDeletions()
      const { code, outputs, recoveries } = await running

      expect({ code, ...outputs }).toMatchObject({ code: 0, outcome: 'recovered' })
      expect(recoveries).toMatchObject([{ address, class: 'pending-deletion', recovery: 'wait' }])
      expect(api.requests).toEqual([])
      expect(history(resource)).toEqual(['deleting', 'refused', 'deleted', 'created'])
      expect(await stack.plan()).toEqual({})
    },
  )
})

describe('a pending deletion', () => {
  test.each(['terraform', 'terraform15', 'tofu'])(
    'of all three types is waited out in one retry on %s',
    async (engine) => {
      const lab = await deployed(ALL, { tool: tools[engine], tombstones: true })

      const running = lab.stack.action({ command: 'apply', replace: addressesOf(ALL) })
      await lab.during(running, () => lab.reads().length >= 6)
      lab.cloud.finishDeletions()
      const { outputs, recoveries } = await running

      expect(outputs).toMatchObject({ outcome: 'recovered', attempts: '2' })
      expect(addressesOf(recoveries).sort()).toEqual(addressesOf(ALL).sort())
      for (const resource of ALL) {
        expect(lab.history(resource)).toEqual(['deleting', 'refused', 'deleted', 'created'])
      }
      expect(await lab.stack.plan()).toEqual({})
    },
  )

  test('that an earlier run began is waited out, and not imported even under adopt', async () => {
    const { stack, cloud, history, reads, during } = await occupied([ALB])
    cloud.delete(keyOf(ALB))

    const running = stack.action({ command: 'apply', adopt: '*' })
    await during(running, () => reads().length >= 2)
    cloud.finishDeletions()
    const { recoveries, summary } = await running

    expect(recoveries).toMatchObject([{ class: 'pending-deletion', recovery: 'wait' }])
    expect(summary).toContain('1.16.1')
    expect(history(ALB)).toEqual(['deleting', 'refused', 'deleted', 'created'])
    expect(await stack.plan()).toEqual({})
  })

  test('that never ends fails with the status, after one create', async () => {
    const { stack, history } = await deployed([ALB])

    const inputs = { command: 'apply', replace: ALB.address, 'recovery-timeout': '2s' }
    const { code, outputs, summary } = await stack.action(inputs)

    expect(code).toBe(1)
    expect(outputs).toMatchObject({ 'failure-class': 'pending-deletion', attempts: '1' })
    expect(summary).toContain('status as deleting')
    expect(history(ALB)).toEqual(['deleting', 'refused'])
  })

  test("is watched with the key of the resource's own provider block, which stays secret", async () => {
    const aliased = { ...ALB, hcl: ALB.hcl.replace('{', '{\nprovider = ibm.prod') }
    const { stack, cloud, api, reads, during } = await setUp([aliased], { credentials: false })
    stack.write({
      'key.auto.tfvars': `key = "${api.apiKey}"`,
      'providers.tf': `
        variable "key" {}
        provider "ibm" { ibmcloud_api_key = "key-of-another-account" }
        provider "ibm" {
          alias            = "prod"
          ibmcloud_api_key = var.key
        }`,
    })
    expect(await stack.apply()).toMatchObject({ code: 0 })

    const running = stack.action({ command: 'apply', replace: ALB.address })
    await during(running, () => reads().length >= 1)
    api.expireTokens()
    await during(running, () => api.tokens.length === 2)
    cloud.finishDeletions()
    const { log, summary, report, outputs } = await running

    expect(outputs).toMatchObject({ outcome: 'recovered', attempts: '2' })
    const shown = JSON.stringify([log, summary, report, outputs])
    for (const credential of [api.apiKey, ...api.tokens]) expect(shown).not.toContain(credential)
    expect(JSON.stringify(api.requests)).not.toContain('key-of-another-account')
  })
})

describe('an object that is not being deleted', () => {
  test.each(ALL)('makes $address already-exists, and is left alone', async (resource) => {
    const { stack, history } = await occupied([resource])

    const { code, outputs, summary } = await stack.action({ command: 'apply' })

    expect(code).toBe(1)
    expect(outputs).toMatchObject({ 'failure-class': 'already-exists', attempts: '1' })
    expect(summary).toContain('adopt')
    expect(history(resource)).toEqual(['refused'])
    expect(await stack.state()).toEqual([])
  })

  test('is imported under adopt, then updated in place', async () => {
    const { stack, cloud, history } = await occupied(ALL)

    const { outputs, recoveries } = await stack.action({ command: 'apply', adopt: 'ibm_*' })

    expect(outputs).toMatchObject({ outcome: 'recovered' })
    expect(recoveries).toMatchObject(
      ALL.map(() => ({ class: 'already-exists', recovery: 'import' })),
    )
    for (const resource of ALL) {
      expect(history(resource)).toEqual(['refused'])
      expect((await stack.instance(resource.address)).attributes.id).toBe(resource.id)
    }
    expect(cloud.records.get(keyOf(ALB)).crn).toBe('crn:v1:new')
    expect(await stack.plan()).toEqual({})
    expect(stack.leftovers()).toEqual([])
  })

  test('is not imported if that would end in its replacement', async () => {
    const withRole = { ...BINDING, hcl: BINDING.hcl.replace('{', '{\nrole = "Writer"') }
    const { stack, history } = await occupied([withRole])

    const { outputs, summary } = await stack.action({ command: 'apply', adopt: '*' })

    expect(outputs).toMatchObject({ outcome: 'failed', 'failure-class': 'already-exists' })
    expect(summary).toContain('role')
    expect(history(BINDING)).toEqual(['refused'])
    expect(await stack.state()).toEqual([])
  })
})

test('asks the API through the proxy that the environment names', async () => {
  const gateway = await startGateway()
  const { stack, cloud, api, reads, during } = await deployed([ALB])
  const endpoints = Object.entries(api.env).map(([name, url]) => [name, gateway.rename(url)])
  const env = { ...Object.fromEntries(endpoints), HTTP_PROXY: gateway.address }

  const running = stack.action({ command: 'apply', replace: ALB.address }, { env })
  await during(running, () => reads().length >= 2)
  cloud.finishDeletions()

  expect((await running).outputs).toMatchObject({ outcome: 'recovered', attempts: '2' })
  expect(gateway.tunnels).not.toEqual([])
})
