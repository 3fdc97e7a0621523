// The IBM provider's three resources, and stacks that declare them on the stand-in cloud.
import { bindingKey, secretKey } from '../../lab/ibm/cloud.js'
import { createStack, startIbm, until } from '../../lab/index.js'

const secret = (name, namespace) => ({ cluster: 'prod', name, namespace, crn: 'crn:v1:old' })
const binding = { cluster: 'prod', namespace: 'shop', servicename: 'db', serviceid: 'db-id' }

export const ALB = {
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
export const BINDING = {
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
export const ALL = [ALB, TLS, BINDING]

export const keyOf = ({ record }) => (record.servicename ? bindingKey : secretKey)(record)

export async function setUp(resources, { credentials = true, tombstones, tool } = {}) {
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

export async function deployed(resources, options) {
  const lab = await setUp(resources, options)
  expect(await lab.stack.apply()).toMatchObject({ code: 0 })
  lab.cloud.events.length = 0
  return lab
}

export async function occupied(resources, options) {
  const lab = await setUp(resources, options)
  for (const resource of resources) lab.cloud.create(keyOf(resource), resource.record)
  lab.cloud.events.length = 0
  return lab
}
