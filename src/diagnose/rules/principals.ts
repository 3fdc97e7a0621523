// Compares the principal that an "access denied" names with those that a new grant is for. A grant to
// one role cannot cure the denial of another, so it is no reason to wait.
import { escapeRegExp } from 'es-toolkit/string'
import { itemsAt, scalarsOf, textAt, valueAt } from '../../support/json.js'
import type { Fresh, Grantees } from '../types.js'
import { AWS_SERVICE_GRANTS, typesLike } from './grants.js'

type Vendor = Grantees['vendor']

/** Each captures the principal's name as a grant would spell it. */
const DENIED: Record<Vendor, RegExp> = {
  aws: /\bUser: arn:[\w-]{3,20}:(?:sts::\d{1,12}:assumed-role\/([^/\s]{1,64})|iam::\d{1,12}:(?:user|role)\/(?:\S{0,512}\/)?([^/\s]{1,64}) )/,
  google: /([\w.+-]{1,100}@[\w.-]{1,100}\w) does not have /,
  azure: /\bwith object id '([\da-f-]{36})'|\boid=([\da-f-]{36})/i,
  kubernetes: /\bUser \\?"([^"\\]{1,253})\\?" cannot /,
}

interface Reach {
  vendor: Vendor
  types: RegExp
  /** The grantees by its values in state. Undefined if a group, or the like, may hold anyone. */
  of(values: unknown): (string | undefined)[] | undefined
  /** What its ID looks like when that has the grantee in it, for a log, which shows no values. */
  id?: RegExp
}

const at =
  (...names: string[]) =>
  (values: unknown) =>
    names.flatMap((name) => scalarsOf(valueAt(values, name)))

const ONE_MEMBER = /(?:^|[/ ])(?:serviceAccount|user):/

const REACHES: Reach[] = [
  { vendor: 'aws', types: typesLike('aws_iam_role aws_iam_user'), of: at('name'), id: /./ },
  {
    vendor: 'aws',
    types: typesLike('aws_iam_role_polic* aws_iam_user_polic* aws_iam_user_group_membership'),
    of: at('role', 'role_name', 'user', 'user_name'),
    id: /:|-\d{20}/,
  },
  {
    vendor: 'aws',
    types: typesLike('aws_iam_policy_attachment'),
    of: (values) => (at('groups')(values).length > 0 ? undefined : at('roles', 'users')(values)),
  },
  { vendor: 'google', types: typesLike('google_service_account'), of: at('email'), id: /@/ },
  {
    vendor: 'google',
    types: typesLike('google_*_iam_member google_*_iam_binding'),
    of: (values) => {
      const members = at('member', 'members')(values)
      return members.every((one) => ONE_MEMBER.test(one)) ? members : undefined
    },
    id: ONE_MEMBER,
  },
  {
    vendor: 'azure',
    types: typesLike('azurerm_role_assignment'),
    of: (values) =>
      /^(?:User|ServicePrincipal)$/.test(textAt(values, 'principal_type') ?? '')
        ? at('principal_id')(values)
        : undefined,
  },
  { vendor: 'azure', types: typesLike('azurerm_user_assigned_identity'), of: at('principal_id') },
  {
    vendor: 'kubernetes',
    types: typesLike('kubernetes_*role_binding kubernetes_*role_binding_v1'),
    of: (values) => {
      const subjects = itemsAt(values, 'subject')
      return subjects.some((one) => textAt(one, 'kind') === 'Group')
        ? undefined
        : subjects.map((one) => {
            const name = textAt(one, 'name')
            const account = `system:serviceaccount:${textAt(one, 'namespace')}:${name}`
            return textAt(one, 'kind') === 'ServiceAccount' ? account : name
          })
    },
  },
]

/** The principals that a grant is for; undefined if that is not known. A log gives only its `id`. */
export function granteesOf(type: string, id = '', values?: unknown): Grantees | undefined {
  const reach = REACHES.find(({ types }) => types.test(type))
  const names = values === undefined ? reach?.id?.test(id) && [id] : reach?.of(values)
  const text = names ? names.join(' ').trim() : ''
  return reach && text !== '' ? { vendor: reach.vendor, text } : undefined
}

/** A new one of these permits nothing until another resource gives it to a principal. */
const UNATTACHED = typesLike(`
  aws_iam_policy aws_iam_instance_profile aws_iam_group google_*_iam_custom_role
  azurerm_role_definition kubernetes_role kubernetes_role_v1 kubernetes_cluster_role
  kubernetes_cluster_role_v1`)

const AWS_ACTION = /\bnot authorized to perform:? ([a-z\d-]{1,40}):/i
const AWS_SERVICES = Object.entries(AWS_SERVICE_GRANTS).map(([service, types]) => ({
  service,
  types: typesLike(types),
}))

/** False only if the denial names a principal or an action that the grant is known not to be for. */
export function couldReach({ type, change, grantees }: Fresh, message: string): boolean {
  const namesPrincipal = Object.values(DENIED).some((pattern) => pattern.test(message))
  if (namesPrincipal && change === 'create' && UNATTACHED.test(type)) return false
  const denied = AWS_ACTION.exec(message)?.[1]?.toLowerCase()
  const { service } = AWS_SERVICES.find(({ types }) => types.test(type)) ?? {}
  if (denied && service) return denied === service
  const [, first, second] = (grantees && DENIED[grantees.vendor].exec(message)) ?? []
  const principal = first ?? second
  if (!grantees || principal === undefined) return true
  const whole = new RegExp(
    String.raw`(?<![\w.-])${escapeRegExp(principal)}(?:-\d{20}|(?![\w.-]))`,
    'i',
  )
  return whole.test(grantees.text)
}
