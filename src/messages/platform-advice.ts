// What to do about an object of Kubernetes, of Helm or of a cloud.
import { formatDuration, shellWord } from '../support/text.js'
import { inputAt, withSnippet, type Place } from './place.js'

interface Named {
  name: string
  namespace?: string | undefined
}

const RAISE_TIMEOUT = "Raise the release's `timeout`, and run again."
const FIND_OUT = "Find out why from the provider's service"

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
    'describe-failed': describe('Find out why, correct that, and run again.'),
    'describe-slow': describe(
      'If it is only slow, raise "recovery-timeout" and run again. If not, find out why:',
    ),
    'describe-finalizer': describe(
      'Find out why the controller behind the finalizer has not finished, then run again. tf-recover never removes a finalizer.',
    ),
    'fit-pod': () =>
      'Give the pod a node that fits: add capacity, or change its requests, selectors, tolerations or volumes. Then run again.',
    'correct-image': (image: string) =>
      `Correct the image ${image}, or the credentials that pull it, and run again.`,
    'configure-container': (name: string) =>
      `Give container ${name} the Secret, ConfigMap or setting that it lacks, and run again.`,
    'read-container-log': (pod: Named, name: string, isPrevious: boolean) =>
      command(
        `Read why container ${name} ends, correct that, and run again.`,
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
        'If a controller or a webhook writes that, add this to the resource. If a person has, put it into the configuration.',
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

    'helm-find-holdup': helm('Find out what holds up its uninstall.', 'history'),
    'helm-find-manager': helm('Find out what else manages it.', 'history'),
    'helm-clear-history': helm('Clear its history, and run again.', 'uninstall'),
    'helm-uninstall': helm('Uninstall it and run again, to install it afresh.', 'uninstall'),
    'helm-install-afresh': () =>
      'Run again without "keep". That installs it afresh, with all its hooks.',
    'helm-adopt-pending': (address: string, status: string) =>
      withSnippet(
        `A release stays ${status} for ever if the Helm process that began it died. With this input, ` +
          'it is finished in place once no operation can still be running on it.',
        'yaml',
        inputAt(at, 'adopt', address),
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
    'helm-without-cleanup': () => `${RAISE_TIMEOUT} Or turn cleanup_on_fail off.`,
    'helm-declare-change': () => "Put that change into the release's values, and run again.",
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
        (isSlow ? 'Raise `create` in its `timeouts`. ' : '') +
          `With this in the provider's \`features\`${upgrade ? `, from version ${upgrade}` : ''}, ` +
          'a create whose wait fails leaves its object in state, as tainted. A plain `terraform apply` then replaces it.',
        'hcl',
        `${feature} = true`,
      ),

    'google-longer-create': () =>
      withSnippet(
        'Give its create more time than it has taken, so that the provider sees it through. For example:',
        'hcl',
        'timeouts {\n  create = "2h"\n}',
      ),
    'google-accept-account': () =>
      withSnippet(
        'With this argument, the provider itself takes over a service account of that name, whoever has made it.',
        'hcl',
        'create_ignore_already_exists = true',
      ),

    'replace-failed-object': () =>
      `${FIND_OUT}. To destroy and rebuild the object, list its address in \`replace\` for one run. It is tainted, so an apply with no journal does that unasked.`,
    'repair-or-delete-object': () =>
      `${FIND_OUT}. Then delete the object, or repair it and list its address in \`adopt\`, and run again.`,
    'repair-object': () =>
      `${FIND_OUT}, and repair the object. A new plan may be empty although it has failed.`,
  }
}
