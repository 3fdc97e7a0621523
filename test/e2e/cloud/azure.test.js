import { startAzure, until } from '../../lab/index.js'
import { everythingFrom } from '../support/leaks.js'
import { expectRefusal, WAITING } from '../support/results.js'

const SECRET = 'only-the-api-knows-this'

let azure
beforeAll(async () => (azure = await startAzure()))
afterEach(() => azure.clear())

const idOf = (name) => `${azure.group}/providers/Microsoft.Network/publicIPAddresses/${name}`
const stackOf = (...blocks) => azure.createStack({ files: { 'main.tf': blocks.join('\n') } })

const address = (name) => `resource "azurerm_public_ip" "${name}" {
  name                = "${name}"
  resource_group_name = "lab"
  location            = "westeurope"
  allocation_method   = "Static"
}`

function makeAddress(name, provisioningState) {
  const properties = {
    publicIPAllocationMethod: 'Static',
    publicIPAddressVersion: 'IPv4',
    idleTimeoutInMinutes: 4,
    resourceGuid: SECRET,
  }
  const sku = { name: 'Standard', tier: 'Regional' }
  const systemData = { createdAt: '2024-01-02T03:04:05.1234567Z' }
  return azure.put(
    idOf(name),
    { location: 'westeurope', sku, systemData, properties },
    provisioningState,
  )
}

/** Resolves once the run is waiting, and has read the object once more. */
async function untilPolled(running, read) {
  await running.waitFor(WAITING)
  const reads = azure.calls(read).length
  await until(() => azure.calls(read)[reads] ?? running.child.exitCode !== null)
}

test('an update of a node pool that ends in AllocationFailed is red, although the next plan is empty', async () => {
  const aks = `${azure.group}/providers/Microsoft.ContainerService/managedClusters/main`
  azure.put(aks, { properties: { agentPoolProfiles: [{ type: 'VirtualMachineScaleSets' }] } })
  const pool = (count) => `resource "azurerm_kubernetes_cluster_node_pool" "work" {
    name                  = "work"
    kubernetes_cluster_id = "${aks}"
    vm_size               = "Standard_D2_v2"
    node_count            = ${count}
  }`
  const stack = stackOf(pool(1))
  await stack.apply()
  stack.write({ 'main.tf': pool(5) })
  const update = azure.hold(/agentPools/)

  const running = stack.action({ command: 'apply' })
  await until(() => azure.calls(/^PUT /)[1])
  update.end({
    code: 'AllocationFailed',
    message:
      'Allocation failed. We do not have sufficient capacity for the requested VM size in this region.',
  })
  const result = await running

  expect(result.outputs.outcome).toBe('failed')
  expectRefusal(
    result,
    'azurerm_kubernetes_cluster_node_pool.work',
    'wait-is-hopeless',
    /"Failed".*AllocationFailed/,
  )
  expect(await stack.plan()).toEqual({})
})

test('an object in "adopt" that has failed is not imported, and no secret of its answer is shown', async () => {
  makeAddress('failed', 'Failed')
  const stack = stackOf(address('failed'))

  const result = await stack.action({ command: 'apply', adopt: 'azurerm_public_ip.failed' })

  expect(result.outputs.outcome).toBe('failed')
  expectRefusal(result, 'azurerm_public_ip.failed', 'unfit-to-import', '"Failed"')
  expect(await stack.state()).toEqual([])
  expect(everythingFrom(result)).not.toContain(SECRET)
})

test('objects that are being created or deleted are awaited: those in "adopt", and the run’s own', async () => {
  const creating = makeAddress('creating', 'Creating')
  makeAddress('deleting', 'Deleting')
  const stack = stackOf(...['creating', 'deleting', 'own'].map(address))
  const own = azure.hold(/\/own$/)
  azure.dropReply(/^GET \/operations\/\d+\/own$/)

  const running = stack.action({
    command: 'apply',
    adopt: 'azurerm_public_ip.creating\nazurerm_public_ip.deleting',
  })
  await untilPolled(running, /^GET .*\/creating$/)
  expect(await stack.state()).toEqual([])
  creating.properties.provisioningState = 'Succeeded'
  azure.remove(idOf('deleting'))
  own.end()
  const result = await running

  expect(result.outputs.outcome).toBe('recovered')
  expect(
    azure
      .calls(/^(PUT|DELETE) /)
      .map(({ line }) => line)
      .sort(),
  ).toEqual(['deleting', 'own'].map((name) => `PUT ${idOf(name)}`))
  expect(await stack.plan()).toEqual({})
})
