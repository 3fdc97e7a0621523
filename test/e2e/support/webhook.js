import { cluster, unique } from '../../lab/index.js'

/** Fails each write of a ConfigMap in a namespace, until the function that it returns is called. */
export async function webhookThatIsDown(namespace) {
  const webhooks = '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations'
  const { metadata } = await cluster.create(webhooks, {
    metadata: { name: unique('hook') },
    webhooks: [
      {
        name: 'check.example.com',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        // With no such Service the server fails the call without dialling anything.
        clientConfig: { service: { namespace, name: 'checker' } },
        namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
        rules: [
          {
            apiGroups: [''],
            apiVersions: ['v1'],
            operations: ['CREATE', 'UPDATE'],
            resources: ['configmaps'],
          },
        ],
      },
    ],
  })
  return async () => {
    await cluster.delete(`${webhooks}/${metadata.name}`)
    await cluster.create(`/apis/discovery.k8s.io/v1/namespaces/${namespace}/endpointslices`, {
      metadata: { name: 'checker', labels: { 'kubernetes.io/service-name': 'checker' } },
      addressType: 'IPv4',
      endpoints: [{ addresses: ['192.0.2.1'], conditions: { ready: true } }],
    })
  }
}
