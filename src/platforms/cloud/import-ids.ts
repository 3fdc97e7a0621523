import { pickBy } from 'es-toolkit/object'
import { UNKNOWN_ID } from '../../messages/resource-advice.js'
import { scalarsOf, textAt, valueAt } from '../../support/json.js'
import { masksAny } from '../../terraform/masks.js'
import { isMasked } from '../../terraform/plan/plan.js'
import type { TypeRecord } from '../records/record.js'
import { argumentIn, argumentsOf, draftOf, type Fact, type Piece } from '../records/template.js'
import type { Subject } from '../target.js'
import { isOfAzure } from './azure/operation.js'
import { isOfGoogle } from './google/errors.js'

/** The domains of AWS's endpoints, by partition. */
const DOMAINS = new Map([
  ['aws', 'amazonaws.com'],
  ['aws-us-gov', 'amazonaws.com'],
  ['aws-cn', 'amazonaws.com.cn'],
])

export interface Key {
  /** Undefined unless all that picks the object is known: a part of an ID may find a namesake. */
  id: string | undefined
  /** The same for two resources only if they have the same object. */
  name: string | undefined
  /** A newer plan may give an ID, or a fuller one. */
  lacksValues: boolean
}

const NO_KEY: Key = { id: undefined, name: undefined, lacksValues: true }

/** What a resource's own values say of its object; undefined if its type is not keyed by them. */
export async function keyOf(subject: Subject, record: TypeRecord): Promise<Key | undefined> {
  const { type, values, unknown } = subject
  const template = templateOf(subject, record.importId)
  if (template === undefined) return undefined
  const draft = draftOf(template, subject)
  if (draft === undefined) return NO_KEY
  if (hasOwnRegion(subject) && isMasked(unknown, ['region'])) return NO_KEY
  const region = hasOwnRegion(subject) ? textAt(values, 'region') : undefined
  const name = nameOf(draft.pieces)

  if (type === 'google_storage_bucket') {
    // The project is unknown too where it is left to the provider, and then the name is enough.
    const project = textAt(values, 'project')
    const lacksValues = isMasked(unknown, ['project'])
    return { id: project === undefined ? name : `${project}/${name}`, name, lacksValues }
  }
  if (isOfAzure(type)) {
    const id = await inSubscription(draft.pieces, subject)
    return { id, name: name.toLowerCase(), lacksValues: draft.isProvisional }
  }
  if (isOfGoogle(type)) {
    const id = await inProject(draft.pieces, subject)
    return { id, name: id, lacksValues: draft.isProvisional }
  }
  const id = await complete(draft.pieces, subject, region)
  const lacksValues = draft.isProvisional
  if (region === undefined) return { id, name: name || undefined, lacksValues }

  const fullName = `${name}@${region}`
  if (type === 'aws_cloudwatch_log_stream') {
    // Its importer takes the suffix for a part of the name, so it reaches only the provider's region.
    const args = subject.message ? await subject.providerArguments().catch(() => ({})) : {}
    return { id: textAt(args, 'region') === region ? id : undefined, name: fullName, lacksValues }
  }
  const fullId = id === undefined ? undefined : `${id}@${region}`
  // A bucket's name is taken in every region at once.
  return { id: fullId, name: type === 'aws_s3_bucket' ? name : fullName, lacksValues }
}

/**
 * The attributes that pick a type's object; undefined if it is not keyed by its values. One that a
 * resource lacks, as a global type does `region`, picks nothing.
 */
export function namingAttributes(type: string, { importId }: TypeRecord): string[] | undefined {
  if (importId === undefined) return undefined
  const names = argumentsOf(importId)
  if (type === 'google_storage_bucket') return [...names, 'project']
  return type.startsWith('aws_') ? [...names, 'region'] : names
}

/**
 * Those of them on which an object that an import has `found` differs from the planned values.
 * Unknown ones are passed over, and two spellings of one value, as a name and its ARN, agree.
 */
export function namingDifferences(
  { type, values, unknown }: Pick<Subject, 'type' | 'values' | 'unknown'>,
  record: TypeRecord,
  found: Record<string, unknown>,
): string[] {
  const template = record.importId ?? ''
  return (namingAttributes(type, record) ?? []).filter((name) => {
    if (isMasked(unknown, [name])) return false
    const [planned, live] = [values, found].map((one) => argumentIn(template, name, one))
    // Google's provider may read a path for what was configured as a name, or the other way round.
    if (isOfGoogle(type))
      return !!planned && !!live && !endsInName(live, planned) && !endsInName(planned, live)
    if (!isOfAzure(type)) return planned !== live
    // Azure ignores case, and its provider makes up or leaves out some of these arguments.
    return !!planned && !!live && planned.toLowerCase() !== live.toLowerCase()
  })
}

export function endsInName(path: string, name: string): boolean {
  return path === name || path.endsWith(`/${name}`) || path.endsWith(`:${name}`)
}

/** The ID without the account, so that an object has one name whether or not that is known. */
function nameOf(pieces: Piece[]): string {
  const text = pieces.map((piece) => (typeof piece === 'string' ? piece : '\0')).join('')
  return text.replace(/^(arn:|https:|(?=\0)).*\0[:/]?/s, '').replace(/[:/]\0/g, '')
}

function fill(pieces: Piece[], facts: Partial<Record<Fact, string>>): string | undefined {
  const texts = pieces.map((piece) => (typeof piece === 'string' ? piece : facts[piece.fact]))
  return texts.includes(undefined) ? undefined : texts.join('')
}

/** Asking may cost a plan, so it is done only for a resource that has run into something. */
async function accountOf(subject: Subject) {
  if (subject.message === '' && subject.class !== 'already-exists') return undefined
  return subject.account?.().catch(() => undefined)
}

async function inSubscription(pieces: Piece[], subject: Subject) {
  const id = fill(pieces, {})
  if (id !== undefined) return id
  const found = await accountOf(subject)
  return found?.account ? fill(pieces, { $subscription: found.account }) : undefined
}

async function inProject(pieces: Piece[], subject: Subject) {
  const id = fill(pieces, {})
  if (id !== undefined) return id
  const { account, region, zone } = (await accountOf(subject)) ?? {}
  const facts = { $project: account, $region: region, $zone: zone }
  return fill(pieces, pickBy(facts, Boolean))
}

async function complete(pieces: Piece[], subject: Subject, region: string | undefined) {
  const id = fill(pieces, { $region: region })
  if (id !== undefined) return id
  const found = await accountOf(subject)
  // The provider gives an empty account if it is told not to ask for one.
  if (!found?.account || !found.partition || !found.region) return undefined
  return fill(pieces, {
    $account: found.account,
    $partition: found.partition,
    $region: region ?? found.region,
    $domain: DOMAINS.get(found.partition),
  })
}

/** An ID that a person fills in needs the region as much as one that is derived. */
export function idPlaceholder(subject: Subject): string | undefined {
  const region = hasOwnRegion(subject) && textAt(subject.values, 'region')
  return region ? `${UNKNOWN_ID}@${region}` : undefined
}

function templateOf({ type, values, unknown }: Subject, importId?: string): string | undefined {
  if (type === 'aws_api_gateway_domain_name') {
    // A private domain may share its name with a public one. Only its creation tells its ID.
    const types = ['endpoint_configuration', 0, 'types']
    const isPrivate = scalarsOf(valueAt(values, ...types)).includes('PRIVATE')
    if (isPrivate || masksAny(valueAt(unknown, ...types))) return '{domain_name}/{domain_name_id}'
  }
  if (type === 'google_container_node_pool') {
    // The cluster's ID overrules the pool's own project and location.
    if (textAt(values, 'cluster')?.startsWith('projects/')) return '{cluster}/nodePools/{name}'
  }
  if (type === 'google_service_account') {
    // The project `example.com:shop` has its accounts at `shop.example.com`.
    const [domain, project] = textAt(values, 'project')?.split(':') ?? []
    if (project) return importId?.replace('@{project}', `@${project}.${domain ?? ''}`)
  }
  return importId
}

/**
 * From version 6 of the AWS provider, a resource may be in another region than its provider, and an
 * ID without `@REGION` is sought in the provider's. Global types have no `region`. Before that
 * version, a bucket has one that is only computed, and no ID takes the suffix.
 */
function hasOwnRegion({ type, providerVersion = '' }: Subject): boolean {
  return type.startsWith('aws_') && !/^[0-5]\./.test(providerVersion)
}
