// Where Compute Engine, Cloud SQL and GKE list the operations on an object, and in what form.
import { childrenOf, textAt, valueAt } from '../../../support/json.js'

export interface Listing {
  /** As in the provider's `…_custom_endpoint`. */
  service: string
  /** The default endpoint is `https://HOST.DOMAIN/ROOT`. */
  host: string
  root: string
  path: string
  query: Record<string, string>
  /** The field of the answer that has the operations. */
  field: string
  isNewestFirst?: boolean
  /** A text that only a failed operation has, where `error` may be missing. */
  olderErrorField?: string
  /** Whether an answer says that it may lack some operations. */
  isPartial?(page: unknown): boolean
  /** What an operation is on. Undefined if that is another object. */
  targetOf(operation: unknown): 'object' | 'part' | undefined
}

const COMPUTE = /\/(projects\/[\w.:-]+\/(?:global|(?:regions|zones)\/[\w-]+))\/(\w+\/([\w-]+))$/
const CLOUD_SQL = /^(projects\/[\w.:-]+)\/instances\/([\w-]+)$/
const GKE = /^(projects\/[\w.:-]+\/locations\/[\w-]+)(\/clusters\/[\w-]+(?:\/nodePools\/[\w-]+)?)$/

/** Undefined if the operations on an object with these values cannot be listed. */
export function operationListingOf(type: string, values: unknown): Listing | undefined {
  if (type.startsWith('google_compute_')) return ofCompute(values)
  if (type === 'google_sql_database_instance') return ofCloudSql(values)
  return /^google_container_(?:cluster|node_pool)$/.test(type) ? ofGke(values) : undefined
}

function ofCompute(values: unknown): Listing | undefined {
  const [, scope, object, name] = COMPUTE.exec(textAt(values, 'self_link') ?? '') ?? []
  // A resource that sets a part of an object may have that object's link.
  if (!scope || !object || name !== textAt(values, 'name')) return undefined
  return {
    ...{ service: 'compute', host: 'compute', root: 'compute/v1/', field: 'items' },
    path: `${scope}/operations`,
    // The start of a link depends on the version of the API.
    query: { filter: `targetLink eq ".*/${object}"` },
    targetOf: (one) => (linkOf(one).endsWith(`/${object}`) ? 'object' : undefined),
  }
}

function ofCloudSql(values: unknown): Listing | undefined {
  const [project, name] = ['project', 'name'].map((key) => textAt(values, key) ?? '')
  const [, parent, instance] = CLOUD_SQL.exec(`projects/${project}/instances/${name}`) ?? []
  if (!parent || !instance) return undefined
  return {
    ...{ service: 'sql', host: 'sqladmin', root: 'sql/v1beta4/', field: 'items' },
    path: `${parent}/operations`,
    query: { instance },
    isNewestFirst: true,
    isPartial: (page) =>
      childrenOf(valueAt(page, 'warnings')).some(
        ([, warning]) => textAt(warning, 'code') === 'REGION_UNREACHABLE',
      ),
    targetOf: (one) => (textAt(one, 'targetId') === instance ? 'object' : undefined),
  }
}

function ofGke(values: unknown): Listing | undefined {
  const [, location, object] = GKE.exec(textAt(values, 'id') ?? '') ?? []
  if (!location || !object) return undefined
  return {
    ...{ service: 'container', host: 'container', root: 'v1/', field: 'operations' },
    path: `${location}/operations`,
    query: {},
    // Compute has a field of this name too, which describes any status.
    olderErrorField: 'statusMessage',
    isPartial: (page) => childrenOf(valueAt(page, 'missingZones')).length > 0,
    // A link has the project's number, so only its end is compared.
    targetOf(one) {
      if (linkOf(one).endsWith(object)) return 'object'
      return linkOf(one).includes(`${object}/`) ? 'part' : undefined
    },
  }
}

const linkOf = (operation: unknown) => textAt(operation, 'targetLink') ?? ''
