// What to do about an object of Kubernetes, of Helm or of a cloud.
import { formatDuration, shellWord } from '../support/text.js'
import { input, inputCode, term } from './inputs.js'
import { inputAt, withInputs, withSnippet, type Place } from './place.js'

interface Named {
  name: string
  namespace?: string | undefined
}

const RAISE_TIMEOUT = "Raise the release's `timeout`, and run again."
const FIND_OUT = "Find out why the object failed, in the cloud's console or logs"

function command(text: string, words: string[], { namespace }: Partial<Named>, ...more: string[]) {
  const scope = namespace === undefined ? [] : ['--namespace', namespace]
  return withSnippet(text, 'sh', [...words, ...scope, ...more].map(shellWord).join(' '))
}

const describe = (text: string) => (it: Named & { kind: string }) =>
  command(text, ['kubectl', 'describe', it.kind.toLowerCase(), it.name], it)

const helm = (text: string, verb: 'uninstall' | 'history') => (it: Named) =>
  command(text, ['helm', verb, it.name], it)

const requirement = (text: string, name: string, source: string, version: string) =>
  withSnippet(text, 'hcl', `${name} = {\n  source  = "${source}"\n  version = ">= ${version}"\n}`)

export function platformAdvice(at: Place) {
  return {
    'describe-unready': describe('Find out why it is not ready, then run again.'),
    'describe-failed': describe('Find out why it failed, fix the cause, and run again.'),
    'describe-slow': describe(
      `If it is only slow, raise ${input('recovery-timeout')} and run again. Otherwise, find out why it is not ready:`,
    ),
    'describe-finalizer': describe(
      'Find out why the controller that owns the finalizer has not removed it, then run again. tf-recover never removes a finalizer.',
    ),
    'fit-pod': () =>
      "The pod cannot be scheduled. Add nodes, or change the pod's resource requests, node selectors, tolerations or volumes. Then run again.",
    'correct-image': (image: string) =>
      `Check that the image ${image} exists and that the cluster is allowed to pull it. If the name or tag is wrong, correct it in your configuration. Then run again.`,
    'configure-container': (name: string) =>
      `Create the Secret or ConfigMap that container ${name} needs, or correct its settings. Then run again.`,
    'read-container-log': (pod: Named, name: string, isPrevious: boolean) =>
      command(
        `Read the log of container ${name} to see why it exits, fix the cause, and run again.`,
        ['kubectl', 'logs', pod.name, '--container', name],
        { ...pod, namespace: pod.namespace ?? 'default' },
        ...(isPrevious ? ['--previous'] : []),
      ),
    'manage-keys-only': (address: string, block: string, hasBinary: boolean) =>
      withSnippet(
        `Replace ${address} with this block, which manages only its own keys${hasBinary ? ', and cannot hold binary_data' : ''}:`,
        'hcl',
        block,
      ),
    'allow-rewritten-fields': (argument: string) =>
      withSnippet(
        'If a person changed those fields, put their values in the configuration. If a controller or a webhook sets them, add this to the resource:',
        'hcl',
        argument,
      ),
    'upgrade-kubernetes-provider': (source: string, version: string, benefit: string) =>
      requirement(
        `Upgrade the Kubernetes provider to ${version} or later, which ${benefit}.`,
        'kubernetes',
        source,
        version,
      ),

    'helm-find-holdup': helm("Find out why the release's uninstall has not finished.", 'history'),
    'helm-find-manager': helm('Find out who or what else is changing the release.', 'history'),
    'helm-clear-history': helm(
      'Uninstall the release to remove its history, and run again.',
      'uninstall',
    ),
    'helm-uninstall': helm(
      'Uninstall the release, and run again to install it from scratch.',
      'uninstall',
    ),
    'helm-install-afresh': () =>
      `Run again without this address in ${input('keep')}. Terraform will then uninstall the release and install it again, with all its hooks.`,
    'helm-adopt-pending': (address: string, status: string) =>
      withInputs(
        `A release stays ${status} if its Helm process dies. With this setting, tf-recover waits ` +
          'until no Helm operation can still be running, and then completes the release without reinstalling it:',
        inputAt(at, 'adopt', address),
      ),
    'helm-upgrade-or-accept': (address: string) =>
      withInputs(
        "To upgrade the release with your files as they are now, raise the chart's version or change one of the release's values, and run again. " +
          'That renders the chart again, so generated passwords may change. ' +
          `If you have edited nothing since that revision, add this ${term('input')} for one run to finish it as it is:`,
        inputAt(at, 'assume-absent', address),
      ),
    'helm-longer-timeout': () => "Raise the release's `timeout`, which is in seconds.",
    'helm-raise-timeout': () => RAISE_TIMEOUT,
    'helm-without-atomic': (namespace: string) =>
      command(
        "Read the namespace's events to see why the release was not ready. If it was only slow, " +
          'raise its `timeout`, or turn `atomic` off so that tf-recover can wait for it. Then run again.',
        ['kubectl', 'get', 'events'],
        { namespace },
      ),
    'helm-without-cleanup': () =>
      `${RAISE_TIMEOUT} Or turn \`cleanup_on_fail\` off, so that tf-recover can wait for the release.`,
    'helm-declare-change': () =>
      "Put that change in the release's values, so that Helm keeps it, and run again.",
    'run-again-later': (seconds: number) => `Run again in ${formatDuration(seconds)}.`,

    'ibm-remove-secret': () =>
      'Remove the secret with `ibmcloud ks ingress secret rm`, then run again.',
    'ibm-rotate-in-place': () =>
      'The IBM provider does not wait until a TLS secret is deleted. To rotate a certificate ' +
      'without replacing the secret, change cert_crn or raise update_secret.',
    'upgrade-ibm-provider': (version: string) =>
      requirement(
        `Use version ${version} or later of the IBM provider, which waits until an ALB secret is deleted before it creates the next.`,
        'ibm',
        'IBM-Cloud/ibm',
        version,
      ),

    'azure-record-early': (feature: string, isSlow: boolean, upgrade: string | undefined) =>
      withSnippet(
        (isSlow ? "Raise `create` in the resource's `timeouts`. " : '') +
          `With this in the provider's \`features\`${upgrade ? `, from version ${upgrade}` : ''}, ` +
          'the provider saves the object in state as tainted when its wait for a create fails. A plain `terraform apply` then replaces it.',
        'hcl',
        `${feature} = true`,
      ),

    'google-longer-create': () =>
      withSnippet(
        "Raise the resource's create timeout, so that the provider waits until the object is ready. For example:",
        'hcl',
        'timeouts {\n  create = "2h"\n}',
      ),
    'google-accept-account': () =>
      withSnippet(
        'With this argument, the provider itself takes over an existing service account with that name, whoever created it.',
        'hcl',
        'create_ignore_already_exists = true',
      ),

    'replace-failed-object': () =>
      `${FIND_OUT}. To destroy and recreate it, add its address to ${inputCode('replace')} for one run. The resource is tainted, so plain Terraform, or a run without the journal, will replace it in any case.`,
    'repair-or-delete-object': () =>
      `${FIND_OUT}. Delete the object, or repair it and add its address to ${inputCode('adopt')} to import it. Then run again.`,
    'repair-object': () =>
      `${FIND_OUT}, and repair it. A new plan may show no changes even though the object has failed.`,
  }
}
