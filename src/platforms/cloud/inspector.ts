// Reads the objects of any provider through that provider, with the run's own credentials.
import { textAt } from '../../support/json.js'
import { identityId } from '../../terraform/plan/import-file.js'
import { unreadable, type Observation } from '../observation.js'
import type { Inspector, PlatformContext } from '../platform.js'
import type { Reader } from '../reader.js'
import { can, type Account, type Subject, type Target } from '../target.js'
import { isOfAzure, lastingFixOf, operationOf } from './azure/operation.js'
import { RoleAssignments } from './azure/role-assignments.js'
import { CLIENT_CONFIG, GoogleApi, type ApiContext } from './google/api.js'
import { googleFixOf, googleOperationOf, isOfGoogle } from './google/errors.js'
import { GoogleOperations } from './google/operations.js'
import { resourceIdentityOf } from './identity.js'
import { idPlaceholder, keyOf } from './import-ids.js'
import { idFromMessage, importObstacle, mayNameIdInMessage } from './message-ids.js'
import { CloudObserver } from './observer.js'
import { cloudTraits } from './traits.js'

interface CloudTarget extends Target {
  address: string
  /** What it is read by: the ID in `adopt`, or else its own. */
  readId: string | undefined
  /** A list of its kind, made as it was located, did not have it. */
  isUnlisted: boolean
  observer: CloudObserver
}

type Context = Pick<PlatformContext, 'records'> & ApiContext

const ONLY_LISTED = {
  kind: 'unknown',
  reason: 'the API lists it, but the provider cannot read it',
} as const

export function createCloudInspector(context: Context): Inspector<CloudTarget> {
  const roles = new RoleAssignments(context.reader)
  return {
    locate: (subject) => locate(subject, context, roles),
    observe: (targets, signal) => observe(targets, context.reader, signal),
    // Accounts cannot be told apart, so one stands for all.
    scopeOf: () => Promise.resolve(''),
    // A read is a plan, which takes seconds and starts every provider.
    pace: { briskMs: 1000, slowestMs: 30_000, easing: 0.1, msPerObject: 0, isPatient: true },
  }
}

async function locate(
  given: Subject,
  context: Context,
  roles: RoleAssignments,
): Promise<CloudTarget> {
  const { reader, records } = context
  const { address, type, values, recorded, givenId } = given
  const isSought = recorded === 'absent' && reader.previewsImports
  const named = idFromMessage(given)
  const lacksId = recorded === 'absent' && givenId === undefined && named === undefined
  const subject = lacksId ? { ...given, account: () => accountOf(reader, given) } : given
  const record = records.of(type)
  const key = await keyOf(subject, record)
  const search = isSought && lacksId ? await roles.search(subject) : undefined
  const isUnlisted = search?.kind === 'absent'
  const [candidate] = given.search?.kind === 'found' ? given.search.candidates : []
  const isKeyed = isOfGoogle(type) ? key?.id !== undefined : key !== undefined
  const identity = isSought && !isKeyed && !named ? await identityFor(subject, reader) : undefined
  const listed = search?.kind === 'found' ? search.id : candidate?.importId
  const importId = named ?? listed ?? key?.id ?? (identity && identityId(identity))
  const keyName = key?.name ?? (isOfGoogle(type) && key ? named : undefined)
  const name = candidate?.name ?? keyName ?? textAt(values, 'name')
  const readId = givenId ?? importId
  const obstacle = importObstacle(type)
  const isReadable = isSought
    ? (readId !== undefined || isUnlisted || given.search !== undefined) && !obstacle
    : recorded && recorded !== 'absent'
  // A key of Azure or Google is a whole path, which is too long for a label.
  const ownName = isOfGoogle(type) ? name?.split('/').at(-1) : name
  const shortName = isOfAzure(type) ? textAt(values, 'name') : ownName
  const operation =
    googleOperationOf(subject, record, key?.id) ?? (await operationOf(subject, record, key?.id))
  const operations = new GoogleOperations(subject, new GoogleApi(subject, context))
  const names = {
    name: { platform: cloudTraits.name, kind: type, name: name ?? address },
    label: shortName === undefined ? address : `${type} ${shortName}`,
  }
  return {
    ...{ ...names, address, readId, importId, isUnlisted, search: given.search },
    abilities: isReadable ? cloudTraits.abilities(type) : [],
    isReadById: recorded === 'absent',
    idPlaceholder: idPlaceholder(subject),
    importObstacle: obstacle,
    isNamedByError: mayNameIdInMessage(type),
    needsValues: recorded === 'absent' && !named && !search && key?.lacksValues === true,
    lastingFix: lastingFixOf(subject) ?? googleFixOf(subject),
    observer: new CloudObserver(subject, names, identity, record, operation, operations),
  }
}

/** Where the provider of an AWS, Azure or Google resource acts. */
async function accountOf(reader: Reader, { address, type }: Subject): Promise<Account> {
  if (isOfAzure(type)) {
    const [client] = await reader.readData(address, ['azurerm_client_config'])
    return { account: textAt(client, 'subscription_id') ?? '', partition: '', region: '' }
  }
  if (isOfGoogle(type)) {
    const [client] = await reader.readData(address, [CLIENT_CONFIG])
    const text = (name: string) => textAt(client, name) ?? ''
    return { account: text('project'), partition: '', region: text('region'), zone: text('zone') }
  }
  const sources = ['aws_caller_identity', 'aws_partition', 'aws_region']
  const [caller, partition, region] = await reader.readData(address, sources)
  return {
    account: textAt(caller, 'account_id') ?? '',
    partition: textAt(partition, 'partition') ?? '',
    // Before version 6, the provider calls it `name`.
    region: textAt(region, 'region') ?? textAt(region, 'name') ?? '',
  }
}

async function identityFor(subject: Subject, reader: Reader) {
  const schema = await reader.identityOf(subject.type).catch(() => undefined)
  const identity = resourceIdentityOf(schema, subject)
  return identity && Object.keys(identity).length > 0 ? identity : undefined
}

async function observe(targets: readonly CloudTarget[], reader: Reader, signal: AbortSignal) {
  const readable = targets.filter((target) => can(target, 'observe') && !byListAlone(target))
  const wanted = readable.map(({ address, readId }) => ({ address, importId: readId }))
  const readings = wanted.length > 0 ? await reader.read(wanted, signal) : []
  const byTarget = new Map(readable.map((target, index) => [target, readings[index]]))
  return Promise.all(
    targets.map(async (target): Promise<Observation> => {
      const listed = byListAlone(target)
      if (listed) return listed
      const reading = byTarget.get(target)
      if (!reading) return { kind: 'unknown', reason: whyUnseen(target, reader) }
      if (reading.kind === 'absent')
        return target.search ? ONLY_LISTED : target.observer.absence(signal)
      if (reading.kind === 'unread') return { ...reading, kind: 'unknown' }
      return reader
        .computedOf(target.name.kind)
        .then((isComputed) => target.observer.observationOf(reading, isComputed, signal))
        .catch(unreadable)
    }),
  )
}

/** The observation, if listing the type has settled it, so that the provider need not read the object. */
function byListAlone({ isUnlisted, search }: CloudTarget): Observation | undefined {
  if (isUnlisted || search?.kind === 'none') return { kind: 'absent' }
  if (search?.kind === 'too-early')
    return { kind: 'unknown', reason: 'the API does not list it yet' }
  return search?.kind === 'unclear' ? { kind: 'unknown', reason: search.why } : undefined
}

function whyUnseen({ readId }: CloudTarget, { previewsImports }: Reader): string {
  if (readId === undefined) return 'it is not in state, and its import ID cannot be derived'
  return previewsImports
    ? 'the provider was not asked to read it'
    : 'this version of Terraform cannot plan an import'
}
