import satisfies from 'semver/functions/satisfies.js'
import { advice, type Advice } from '../../messages/advice.js'
import type { Subject } from '../target.js'

// What differs between versions of hashicorp/kubernetes.

function isVersion({ providerVersion }: Subject, range: string): boolean {
  return providerVersion !== undefined && satisfies(providerVersion, range)
}

/** Whether a manifest whose wait times out is left out of state. */
function forgetsManifests(subject: Subject): boolean {
  return subject.type === 'kubernetes_manifest' && isVersion(subject, '<2.23.0')
}

export function importObstacle(subject: Subject): string | undefined {
  if (subject.type !== 'kubernetes_manifest' || !isVersion(subject, '<2.6.1')) return undefined
  return (
    `Kubernetes provider ${subject.providerVersion ?? ''} crashes when it imports a manifest. ` +
    'Upgrade it to 2.6.1 or, better, to 2.23.0 or later.'
  )
}

export function lastingFix(subject: Subject): Advice | undefined {
  const isTimeout = subject.class === 'wait-timeout'
  if (forgetsManifests(subject) && (isTimeout || subject.class === 'already-exists')) {
    return upgrade('2.23.0', 'keeps a manifest in state when its wait times out')
  }
  const isDeployment = subject.type === 'kubernetes_deployment'
  if (isDeployment && subject.class === 'pending-deletion' && isVersion(subject, '<1.13.0')) {
    return upgrade('1.13.0', 'waits until a Deployment is gone before it creates the next')
  }
  return undefined
}

function upgrade(version: string, benefit: string): Advice {
  return advice('upgrade-kubernetes-provider', 'hashicorp/kubernetes', version, benefit)
}
