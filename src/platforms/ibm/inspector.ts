import { systemClock, type Clock } from '../../support/clock.js'
import { cached } from '../../support/lazy.js'
import { proxiedFetch } from '../../support/proxy.js'
import {
  unnamed,
  type Handle,
  type Platform,
  type PlatformContext,
  type Subject,
} from '../platform.js'
import { ContainersApi } from './api.js'
import { nonEmpty, resolveConnection } from './connection.js'
import { createHandle } from './handle.js'
import { RESOURCES } from './resources.js'

/** The secrets and service bindings of IBM Cloud Kubernetes Service. */
export function createIbmPlatform(context: PlatformContext, clock: Clock = systemClock): Platform {
  const shared = { clock, waiting: 0 }
  const fetch = proxiedFetch(context.env)
  /** One for each distinct connection, so that its resources share a token. */
  const apis = new Map<string, ContainersApi>()

  async function connect(subject: Subject): Promise<ContainersApi> {
    const connection = await resolveConnection(await subject.providerArguments(), context)
    const create = () => new ContainersApi(connection, fetch, (text) => context.addSecret(text))
    return cached(apis, JSON.stringify(connection), create)
  }

  function handleFor(subject: Subject): Handle {
    const target = RESOURCES.get(subject.type)?.(subject)
    if (!target) return unnamed(subject)
    let api: Promise<ContainersApi> | undefined
    const certificate = nonEmpty(subject.values.cert_crn)
    return createHandle(target, certificate, () => (api ??= connect(subject)), shared)
  }

  return {
    handles: (type) => RESOURCES.has(type),
    locate: (subject) => Promise.resolve(handleFor(subject)),
  }
}
