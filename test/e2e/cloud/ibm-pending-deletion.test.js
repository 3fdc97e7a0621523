import { startGateway, tools } from '../../lab/index.js'
import { ALB, ALL, deployed, keyOf, occupied, setUp } from '../support/ibm.js'

const addressesOf = (resources) => resources.map(({ address }) => address)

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
    const { recoveries, summary, report } = await running

    expect(recoveries).toMatchObject([{ class: 'pending-deletion', recovery: 'wait' }])
    expect(report.failures).toMatchObject([{ lastingFix: { code: 'upgrade-ibm-provider' } }])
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
