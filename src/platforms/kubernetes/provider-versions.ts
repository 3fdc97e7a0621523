// What differs between versions of hashicorp/kubernetes.
import satisfies from 'semver/functions/satisfies.js'
import { advice, type Advice } from '../../messages/advice.js'
import type { Subject } from '../target.js'
import { MANIFEST } from './objects/kinds.js'

export function versionObstacle(subject: Subject): string | undefined {
  if (!isBefore(subject, MANIFEST, '2.6.1')) return undefined
  return (
    `Kubernetes provider ${subject.providerVersion ?? ''} crashes when it imports a manifest. ` +
    'Upgrade it to 2.6.1 or, better, to 2.23.0 or later.'
  )
}

export function lastingFix(subject: Subject): Advice | undefined {
  const upgrade = (type: string, version: string, benefit: string) =>
    isBefore(subject, type, version)
      ? advice('upgrade-kubernetes-provider', 'hashicorp/kubernetes', version, benefit)
      : undefined
  if (subject.class === 'wait-timeout' || subject.class === 'already-exists') {
    return upgrade(MANIFEST, '2.23.0', 'keeps a manifest in state when its wait times out')
  }
  if (subject.class !== 'pending-deletion') return undefined
  const benefit = 'waits until a Deployment is gone before it creates the next'
  return upgrade('kubernetes_deployment', '1.13.0', benefit)
}

/** Whether the resource is of this type, and its provider older than this version. */
function isBefore({ type, providerVersion }: Subject, wanted: string, version: string): boolean {
  return type === wanted && satisfies(providerVersion ?? '', `<${version}`)
}
