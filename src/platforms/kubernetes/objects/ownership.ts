import { compact, uniq } from 'es-toolkit/array'
import { sha256 } from '../../../support/digest.js'
import { listSome } from '../../../support/text.js'
import type { TimeSpan } from '../../observation.js'
import { OWN_MANAGER } from '../../platform.js'
import type { Subject } from '../../target.js'
import type { Reply } from '../client/api.js'
import { labelOf, type KubeObject, type Ref } from '../client/object.js'

const CLAIM = /^tf-recover-state-[\da-f]+$/
const PATCHER = /^tf-recover-stack-[\da-f]+$/

/** The field manager with which a stack patches keys in, so that another can tell whose they are. */
export function patcherOf(stackId: string): string {
  return `tf-recover-stack-${stackId}`
}

/**
 * The field manager with which a state claims a ConfigMap. The import that follows a patch writes
 * nothing, so the object would otherwise bear no sign that Terraform owns it.
 */
export function claimOf(lineage: string): string {
  return `tf-recover-state-${sha256(lineage).slice(0, 12)}`
}

/** The field managers under which this stack's recoveries write. */
export function ownManagers({ stackId, lineage }: Subject): string[] {
  return [patcherOf(stackId()), ...(lineage ? [claimOf(lineage)] : [])]
}

export function isClaimedByAnother(object: KubeObject, lineage: string | undefined): boolean {
  const own = lineage && claimOf(lineage)
  return managersOf(object).some((manager) => CLAIM.test(manager) && manager !== own)
}

/** Whether some stack has written it. An earlier release had the one `OWN_MANAGER` for all stacks. */
export function isTfRecover(manager: string): boolean {
  return manager === OWN_MANAGER || PATCHER.test(manager) || CLAIM.test(manager)
}

const ADDON_MODE = 'addonmanager.kubernetes.io/mode'

/** Whether the addon manager only makes sure that it exists, and leaves edits alone. */
export function holdsDefaults({ metadata }: KubeObject): boolean {
  return metadata.labels[ADDON_MODE] === 'EnsureExists'
}

/** The system that has marked an object as its own. */
export function ownerOf(object: KubeObject): string | undefined {
  const { labels, annotations, ownerReferences } = object.metadata
  const controller = ownerReferences.find((reference) => reference.controller)
  if (controller) return `its controller, ${controller.kind} ${controller.name}`

  const kustomization = labels['kustomize.toolkit.fluxcd.io/name']
  if (kustomization) return `Flux Kustomization ${kustomization}`
  const helmRelease = labels['helm.toolkit.fluxcd.io/name']
  if (helmRelease) return `Flux HelmRelease ${helmRelease}`

  // Argo CD's older mark, app.kubernetes.io/instance, is set by ordinary charts too.
  const application =
    annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ??
    labels['argocd.argoproj.io/instance']
  if (application) return `Argo CD application ${application}`
  if (managersOf(object).includes('argocd-controller')) return 'Argo CD'

  const release = annotations['meta.helm.sh/release-name']
  if (release) return `Helm release ${release}`
  if (labels['app.kubernetes.io/managed-by'] === 'Helm') return 'Helm'

  const isService = labels['kubernetes.io/cluster-service'] === 'true' && !holdsDefaults(object)
  return labels[ADDON_MODE] === 'Reconcile' || isService ? 'the addon manager' : undefined
}

/** Who has written the object. Writing its status is not owning it. */
function managersOf({ metadata }: KubeObject): string[] {
  const writers = metadata.managedFields.filter(({ subresource }) => subresource === undefined)
  return uniq(writers.map(({ manager }) => manager))
}

/** `configured` is the name that a resource gives its own field manager. */
export function writtenByTerraform(object: KubeObject, configured?: string): boolean {
  return managersOf(object).some(
    (manager) =>
      manager === configured || /^(HashiCorp$|Terraform$|terraform-provider-)/.test(manager),
  )
}

/** When the object was created, by our clock. The server gives whole seconds of its own. */
export function creationTimeOf(
  { metadata }: KubeObject,
  skew: Reply['skew'],
): TimeSpan | undefined {
  const created = Date.parse(metadata.creationTimestamp ?? '')
  if (!skew || Number.isNaN(created)) return undefined
  return { earliest: created - skew.most, latest: created + 1000 - skew.least }
}

export function describeOrigin(ref: Ref, object: KubeObject): string[] {
  const [managers, owner] = [managersOf(object), ownerOf(object)]
  const by = managers.length > 0 ? `, and its fields are managed by ${listSome(managers)}` : ''
  const time = object.metadata.creationTimestamp ?? 'an unknown time'
  const mark = owner && `It is marked as managed by ${owner}.`
  return compact([`${labelOf(ref)} was created at ${time}${by}.`, mark])
}
