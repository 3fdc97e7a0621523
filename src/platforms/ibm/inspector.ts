import { advice } from '../../messages/advice.js'
import { textAt } from '../../support/json.js'
import { cached, once } from '../../support/lazy.js'
import { proxiedFetch } from '../../support/proxy.js'
import { unreadable, type LiveObject, type Observation } from '../observation.js'
import type { Inspector, PlatformContext } from '../platform.js'
import type { Subject, Target } from '../target.js'
import { IbmApiError, ContainersApi } from './api.js'
import { resolveConnection } from './connection.js'
import { ibmResourceOf, type Entry, type IbmResource } from './resources.js'
import { ibmTraits } from './traits.js'

interface IbmTarget extends Target, Pick<IbmResource, 'read'> {
  certificate: string | undefined
  connect(): Promise<ContainersApi>
}

export function createIbmInspector(context: PlatformContext): Inspector<IbmTarget> {
  const fetch = proxiedFetch(context.env)
  /** One for each distinct connection, so that its resources share a token. */
  const apis = new Map<string, ContainersApi>()

  async function connect(subject: Subject): Promise<ContainersApi> {
    const connection = await resolveConnection(await subject.providerArguments(), context)
    const create = () => new ContainersApi(connection, fetch, (text) => context.addSecret(text))
    return cached(apis, JSON.stringify(connection), create)
  }

  function locate(subject: Subject): IbmTarget | undefined {
    const resource = ibmResourceOf(subject)
    if (!resource) return undefined
    return {
      ...resource,
      name: { platform: ibmTraits.name, kind: subject.type, name: resource.importId },
      abilities: ibmTraits.abilities(subject.type),
      certificate: textAt(subject.values, 'cert_crn'),
      connect: once(() => connect(subject)),
    }
  }

  return {
    locate: (subject) => Promise.resolve(locate(subject)),
    observe: (targets, signal) => Promise.all(targets.map((target) => observe(target, signal))),
    // The cluster is a part of each name.
    scopeOf: () => Promise.resolve(''),
  }
}

async function observe(target: IbmTarget, signal: AbortSignal): Promise<Observation> {
  try {
    return observationOf(target, await target.read(await target.connect(), signal))
  } catch (error) {
    const isPassing = error instanceof IbmApiError && error.passing
    return { ...unreadable(error), ...(isPassing && { isPassing }) }
  }
}

/** IBM publishes no list of statuses, so they are told apart by their words. */
function observationOf({ name, label, certificate }: IbmTarget, entry?: Entry): Observation {
  const status = entry?.status ?? ''
  // The provider would import a `deleted` record, or a missing binding, as if it existed.
  if (!entry || /^deleted$/i.test(status)) return { kind: 'absent' }
  const facts = [status ? `IBM Cloud gives its status as ${status}.` : 'IBM Cloud lists it.']
  const [isDeletion, hasFailed] = [/delet|remov|terminat/i.test(status), /fail/i.test(status)]
  if (isDeletion && !hasFailed) return { kind: 'deleting', name, label, facts }

  const object: LiveObject = { origin: 'unknown', facts }
  if (isDeletion) object.undeletable = 'IBM Cloud could not delete it'
  if (entry.certificate && certificate) {
    object.matchesConfiguration = entry.certificate === certificate
    if (!object.matchesConfiguration) facts.push('It holds a different certificate.')
  }
  if (hasFailed) {
    object.unusable = { reason: `its status is ${status}`, advice: advice('ibm-remove-secret') }
  }
  return { kind: 'present', object }
}
