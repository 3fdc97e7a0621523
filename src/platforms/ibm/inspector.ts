import { textAt } from '../../support/json.js'
import { cached, once } from '../../support/lazy.js'
import { proxiedFetch } from '../../support/proxy.js'
import { unreadable, type Observation } from '../observation.js'
import type { Inspector, PlatformContext } from '../platform.js'
import type { Subject, Target } from '../target.js'
import { ApiError, ContainersApi } from './api.js'
import { resolveConnection } from './connection.js'
import { resourceOf, type Resource } from './resources.js'
import { observationOf } from './status.js'
import { ibmTraits } from './traits.js'

interface IbmTarget extends Target, Pick<Resource, 'read'> {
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
    const resource = resourceOf(subject)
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
    const entry = await target.read(await target.connect(), signal)
    return observationOf(target, entry, target.certificate)
  } catch (error) {
    const isPassing = error instanceof ApiError && error.passing
    return { ...unreadable(error), ...(isPassing && { isPassing }) }
  }
}
