import semver from 'semver'
import { z } from 'zod'
import { advice } from '../../messages/advice.js'
import { textAt, valueAt } from '../../support/json.js'
import type { Subject, Target } from '../target.js'
import type { ContainersApi } from './api.js'
import { IBM_TYPES } from './traits.js'

/** What the API holds for a secret or a binding. A binding has no status. */
export interface Entry {
  status?: string
  certificate?: string
}

/** One resource instance, as IBM's API and the provider's importer know it. */
export interface IbmResource extends Pick<Target, 'label' | 'importObstacle' | 'lastingFix'> {
  importId: string
  read(api: ContainersApi, signal: AbortSignal): Promise<Entry | undefined>
}

const DEFAULT_CERT_NAMESPACE = 'ibm-cert-store'
/** The first provider version that waits properly until an ALB secret is deleted. */
const WAITS_FOR_DELETION = '1.16.1'

const text = z.string().optional()
const secretV2 = z
  .object({ status: z.string(), crn: text })
  .transform(({ status, crn }): Entry => ({ status, certificate: crn }))
const secretV1 = z
  .object({ state: z.string(), certCrn: text })
  .transform(({ state, certCrn }): Entry => ({ status: state, certificate: certCrn }))
const bindings = z.array(z.object({ servicename: text, serviceid: text })).nullable()

const RESOURCES = {
  ibm_container_alb_cert: albCert,
  ibm_container_ingress_secret_tls: tlsSecret,
  ibm_container_bind_service: serviceBinding,
}

/** Undefined if the plan does not know the values that name the object. */
export function ibmResourceOf(subject: Subject): IbmResource | undefined {
  const type = IBM_TYPES.find((own) => own === subject.type)
  return type && RESOURCES[type](subject)
}

function albCert({ values, unknown, providerVersion }: Subject): IbmResource | undefined {
  const [cluster, name] = [textAt(values, 'cluster_id'), textAt(values, 'secret_name')]
  if (!cluster || !name || valueAt(unknown, 'namespace') === true) return undefined
  const version = semver.coerce(providerVersion)
  const isOld = !version || semver.lt(version, WAITS_FOR_DELETION)
  const lastingFix = isOld ? advice('upgrade-ibm-provider', WAITS_FOR_DELETION) : undefined
  const namespace = textAt(values, 'namespace') ?? DEFAULT_CERT_NAMESPACE
  const current = ingressSecret('ALB secret', cluster, name, namespace)
  if (values.namespace !== undefined) return { ...current, lastingFix }

  // Before 1.18.0 an ALB secret has no namespace, and goes through the v1 API.
  const query = {
    path: url`/v1/alb/clusters/${cluster}/albsecrets?albSecretName=${name}`,
    schema: secretV1,
    target: { region: textAt(values, 'region') },
  }
  return {
    label: `ALB secret ${name} in cluster ${cluster}`,
    importId: `${cluster}/${name}`,
    lastingFix,
    // IBM has deprecated the v1 route, so its 404 may mean only that the route is gone.
    read: async (api, signal) => (await api.get(query, signal)) ?? current.read(api, signal),
  }
}

function tlsSecret({ values }: Subject): IbmResource | undefined {
  const [cluster, name] = [textAt(values, 'cluster'), textAt(values, 'secret_name')]
  const namespace = textAt(values, 'secret_namespace')
  if (!cluster || !name || !namespace) return undefined
  const secret = ingressSecret('Ingress secret', cluster, name, namespace)
  return { ...secret, lastingFix: advice('ibm-rotate-in-place') }
}

function ingressSecret(
  kind: string,
  cluster: string,
  name: string,
  namespace: string,
): IbmResource {
  const path = url`/ingress/v2/secret/getSecret?cluster=${cluster}&name=${name}&namespace=${namespace}`
  return {
    label: `${kind} ${namespace}/${name} in cluster ${cluster}`,
    importId: `${cluster}/${name}/${namespace}`,
    read: (api, signal) => api.get({ path, schema: secretV2 }, signal),
  }
}

function serviceBinding({ values }: Subject): IbmResource | undefined {
  const [cluster, namespace] = [textAt(values, 'cluster_name_id'), textAt(values, 'namespace_id')]
  const service = textAt(values, 'service_instance_name') ?? textAt(values, 'service_instance_id')
  if (!cluster || !namespace || !service) return undefined
  const query = {
    path: url`/v1/clusters/${cluster}/services/${namespace}`,
    schema: bindings,
    target: { resourceGroup: textAt(values, 'resource_group_id') },
  }
  const unread = ['key', 'role'].filter((argument) => textAt(values, argument))
  return {
    label: `Binding of service ${service} to namespace ${namespace} in cluster ${cluster}`,
    importId: `${cluster}/${service}/${namespace}`,
    importObstacle:
      unread.length === 0
        ? undefined
        : `The IBM provider does not read a binding's ${unread.join(' or ')} back, so the next ` +
          'plan would replace the imported binding. Add that argument to ignore_changes.',
    async read(api, signal) {
      const bound = await api.get(query, signal)
      const isOurs = bound?.some((each) => [each.servicename, each.serviceid].includes(service))
      return isOurs ? {} : undefined
    },
  }
}

/** A template tag that escapes each value. */
function url(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent))
}
