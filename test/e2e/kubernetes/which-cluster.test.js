import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import {
  byTfRecover,
  cluster,
  createStack,
  onCleanUp,
  PROVIDER,
  refuse,
  startGateway,
  startProxy,
} from '../../lab/index.js'
import { listen, shut } from '../../lab/util.js'
import * as k8s from '../support/objects.js'
import { expectFailed, expectRecovered, expectRefusal, recoveriesOf } from '../support/results.js'

const { host, token, ca } = cluster

async function conflictIn(label = 'dns', options = undefined) {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, label)
  return k8s.configMap(namespace, label, options)
}

test("evaluates a provider that is configured from another resource's attributes", async () => {
  const main = `
    resource "terraform_data" "cluster" {
      input = ${JSON.stringify({ endpoint: host.replace('https://', ''), token, ca: btoa(ca) })}
    }
    locals {
      access = {
        # As a cluster's resource gives them.
        host = "https://\${terraform_data.cluster.output.endpoint}"
        ca   = base64decode(terraform_data.cluster.output.ca)
      }
    }
    provider "kubernetes" {
      host                   = local.access.host
      token                  = sensitive(terraform_data.cluster.output.token)
      cluster_ca_certificate = local.access.ca
    }
    ${await conflictIn()}`
  const stack = createStack({ connection: false, files: { 'main.tf': main } })

  expectRecovered(await stack.action({ command: 'apply' }))

  expect(await stack.plan()).toEqual({})
})

test('follows aliases through modules, and provider blocks inside modules', async () => {
  const [passed, own] = [await startProxy(), await startProxy()]
  const required =
    'terraform {\n required_providers {\n kubernetes = { source = "hashicorp/kubernetes" }\n }\n}\n'
  const stack = createStack({
    files: {
      'main.tf': `
        variable "token" { ephemeral = true }
        provider "kubernetes" {
          alias                  = "other"
          host                   = "${passed.host}"
          token                  = var.token
          cluster_ca_certificate = <<-PEM
            ${ca.trim().replaceAll('\n', '\n            ')}
          PEM
        }
        module "outer" {
          source    = "./outer"
          providers = { kubernetes = kubernetes.other }
        }
        module "legacy" {
          source = "./legacy"
          host   = "${own.host}"
        }
        ${await conflictIn('root', { more: 'provider = kubernetes.other' })}`,
      'outer/main.tf': `${required}module "inner" { source = "./inner" }`,
      'outer/inner/main.tf': await conflictIn('nested'),
      'legacy/token.sh': `#!/bin/sh\necho '{"apiVersion":"client.authentication.k8s.io/v1","kind":"ExecCredential","status":{"token":"'$SECRET'"}}'\n`,
      'legacy/main.tf': `
        variable "host" {}
        resource "terraform_data" "access" { input = "${token}" }
        provider "kubernetes" {
          host     = var.host
          insecure = true
          dynamic "exec" {
            for_each = [terraform_data.access.output]
            content {
              api_version = "client.authentication.k8s.io/v1"
              command     = "./\${path.module}/token.sh"
              env         = { SECRET = exec.value }
            }
          }
        }
        ${await conflictIn('inside')}`,
    },
  })

  const result = await stack.action({ command: 'apply', vars: `token=${token}` })

  expectRecovered(result)
  const patched = (proxy) =>
    proxy.requests
      .filter((one) => byTfRecover(one) && one.query.fieldManager?.startsWith('tf-recover-stack-'))
      .map(({ path }) => path.split('/').at(-1))
  expect(patched(passed).sort()).toEqual(['nested', 'root'])
  expect(patched(own)).toEqual(['inside'])
  expect(await stack.plan(`-var=token=${token}`)).toEqual({})
})

test('takes KUBE_ variables, and ignores an ambient kubeconfig for another cluster', async () => {
  const decoy = await startProxy()
  const env = { KUBE_CONFIG_PATH: cluster.kubeconfig, KUBECONFIG: decoy.kubeconfig }
  const stack = createStack({ connection: false, env, files: { 'main.tf': await conflictIn() } })

  expectRecovered(await stack.action({ command: 'apply' }))

  expect(decoy.requests).toEqual([])
})

test('reaches the cluster through the proxy that the provider takes from the environment', async () => {
  const gateway = await startGateway()
  const main = `
    provider "kubernetes" {
      host                   = "${gateway.rename(host)}"
      tls_server_name        = "kubernetes"
      token                  = "${token}"
      cluster_ca_certificate = ${JSON.stringify(ca)}
    }
    ${await conflictIn()}`
  const env = { HTTPS_PROXY: `http://ci:proxy-password@${gateway.address}` }
  const stack = createStack({ connection: false, env, files: { 'main.tf': main } })

  const result = await stack.action({ command: 'apply' })

  expectRecovered(result)
  const ours = gateway.tunnels.filter(({ agent }) => !agent?.startsWith('Go'))
  expect(ours).toContainEqual({ credentials: 'ci:proxy-password' })
  expect(await stack.plan()).toEqual({})
})

test('prefers the kubeconfig input to the provider block', async () => {
  const own = await startProxy((request, response, forward) =>
    byTfRecover(request) ? refuse(response, 403) : forward(),
  )
  const stack = createStack({ connection: own, files: { 'main.tf': await conflictIn() } })

  const result = await stack.action({
    command: 'apply',
    kubeconfig: cluster.kubeconfig,
    'kube-context': 'lab',
  })

  expect(recoveriesOf(result)).toEqual({ 'kubernetes_config_map_v1.dns': 'already-exists: patch' })
  expect(own.requests.filter(byTfRecover)).toEqual([])
})

test('refuses, without quoting it, when the kubeconfig cannot be read', async () => {
  const stack = createStack({ files: { 'main.tf': await conflictIn() } })
  writeFileSync(join(stack.workspace, 'broken'), 'users: [token: hunter2hunter2\n  : {')

  const result = await stack.action({ command: 'apply', kubeconfig: 'broken' })

  expectFailed(result, 'already-exists')
  expectRefusal(result, 'kubernetes_config_map_v1.dns', 'exists-unreadable', 'not a kubeconfig')
  expect(result.log + result.summary).not.toContain('hunter2')
})

test('uses TLS, as provider 2.16.1 does, for a host with no scheme and `insecure`', async () => {
  const proxy = await startProxy()
  const main = `
    provider "kubernetes" {
      host     = "${proxy.host.replace('https://', '')}"
      insecure = true
      token    = "${token}"
    }
    ${await conflictIn()}`
  const stack = createStack({
    provider: PROVIDER.forgetful,
    connection: false,
    files: { 'main.tf': main },
  })

  expectRecovered(await stack.action({ command: 'apply' }))

  // The proxy speaks nothing but TLS.
  expect(new Set(proxy.requests.map(byTfRecover))).toEqual(new Set([true, false]))
})

test('sends no token over plain HTTP, as the provider sends none', async () => {
  const seen = new Set()
  const server = createServer((request, response) => {
    seen.add(
      `${byTfRecover(request) ? 'tf-recover' : 'provider'}: ${request.headers.authorization}`,
    )
    refuse(response, 403)
  })
  const port = await listen(server)
  onCleanUp(() => shut(server))
  const main = `
    provider "kubernetes" {
      host  = "127.0.0.1:${port}"
      token = "${token}"
    }
    ${k8s.configMap('default', 'dns')}`
  const stack = createStack({
    provider: PROVIDER.forgetful,
    connection: false,
    files: { 'main.tf': main },
  })

  await stack.action({ command: 'plan' })
  await stack.apply()

  expect(seen).toEqual(new Set(['tf-recover: undefined', 'provider: undefined']))
})
