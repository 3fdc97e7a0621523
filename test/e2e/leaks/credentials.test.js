import { cluster, createStack, refuse, startProxy } from '../../lab/index.js'
import { everythingFrom, masked, stackOf } from '../support/leaks.js'
import * as k8s from '../support/objects.js'

test('cluster and cloud credentials that a server echoes are redacted', async () => {
  const namespace = await cluster.namespace()
  const env = { AWS_SECRET_ACCESS_KEY: 'wJalrXUtnFEMI/K7MDENG' }
  const proxy = await startProxy((request, response, forward) => {
    const message = `denied ${cluster.token} and ${env.AWS_SECRET_ACCESS_KEY} at https://u:p4ssw0rd@db.example.com`
    return request.method === 'POST'
      ? refuse(response, 403, { reason: 'Forbidden', message })
      : forward()
  })
  const stack = createStack({
    connection: proxy,
    env,
    files: { 'main.tf': k8s.configMap(namespace, 'it') },
  })

  const result = await stack.action({ command: 'apply' })

  expect(result.log).toContain('denied *** and *** at https://u:***@db.example.com')
  for (const leak of [cluster.token, 'K7MDENG', 'p4ssw0rd'])
    expect(everythingFrom(result)).not.toContain(leak)
})

test("the token in a provider's kubeconfig is redacted, though tf-recover never connects", async () => {
  const proxy = await startProxy((request, response, forward) =>
    request.method === 'POST'
      ? refuse(response, 403, {
          reason: 'Forbidden',
          message: `configmaps is forbidden: denied ${cluster.token}`,
        })
      : forward(),
  )
  const main = `provider "kubernetes" { config_path = "${proxy.kubeconfig}" }${k8s.configMap('default', 'it')}`
  const stack = createStack({ connection: false, files: { 'main.tf': main } })

  const result = await stack.action({ command: 'apply' })

  expect(result.log).toContain('denied ***')
  expect(everythingFrom(result)).not.toContain(cluster.token)
  expect(proxy.requests.map(({ headers }) => headers['user-agent'])).not.toContain('tf-recover')
})

test('a name that only mentions a credential does not hide an ordinary value', async () => {
  const main = `
    variable "secrets_region" {}
    variable "db_password" {}
    variable "api_token" {}
    output "region" { value = var.secrets_region }
    output "password" { value = var.db_password }
    output "token" { value = var.api_token }`
  const stack = stackOf(
    'terraform',
    { 'main.tf': main },
    { env: { TF_VAR_api_token: 'Zq-t0ken!' } },
  )

  const vars = ['secrets_region=us-east-1', 'db_password=swordfish']
  const result = await stack.action({ command: 'apply', vars })

  expect(result.report.outputs).toEqual({ region: 'us-east-1' })
  expect(masked(result)).toContain('region = "us-east-1"')
  expect(everythingFrom(result)).not.toMatch(/swordfish|Zq-t/)
})
