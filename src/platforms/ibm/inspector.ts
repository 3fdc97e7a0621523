import { messageOf } from '../../support/errors.js'
import { cached, once } from '../../support/lazy.js'
import { proxiedFetch } from '../../support/proxy.js'
import type { Inspector, PlatformContext } from '../platform.js'
import type { Observation } from '../observation.js'
import type { Subject, Target } from '../target.js'
import { ApiError, ContainersApi } from './api.js'
import { nonEmpty, resolveConnection } from './connection.js'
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
    return (
      resource && {
        ...resource,
        name: { platform: ibmTraits.name, kind: subject.type, name: resource.importId },
        abilities: ibmTraits.abilities(subject.type),
        certificate: nonEmpty(subject.values.cert_crn),
        connect: once(() => connect(subject)),
      }
    )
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
    return observationOf(
      target,
      await target.read(await target.connect(), signal),
      target.certificate,
    )
  } catch (error) {
    const unreadable = { kind: 'unknown', reason: messageOf(error) } as const
    return error instanceof ApiError && error.passing
      ? { ...unreadable, isPassing: true }
      : unreadable
  }
}
