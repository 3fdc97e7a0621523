import { writeFileSync } from 'node:fs'
import { createServer, request as send } from 'node:https'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { onCleanUp, temporaryFolder } from './cleanup.js'
import { kubeconfigFor } from './client.js'
import { cluster as sharedCluster } from './shared.js'
import { listen, shut } from './util.js'

/**
 * A TLS proxy in front of a cluster's API, for causing faults.
 *
 * `handler(request, response, forward)` answers by itself, or calls `forward()`. With
 * `forward({ dropReply: true })` the server acts on the request, and the client's connection is cut
 * in place of the reply. `forward` resolves to the server's status once that is known.
 *
 * `request` also has `path`, `query` and `body`, and `requests` lists those of every request so far.
 */
export async function startProxy(
  handler = (request, response, forward) => forward(),
  { cluster = sharedCluster } = {},
) {
  const { ca, key, token } = cluster
  const requests = []
  const failures = []

  const server = createServer({ cert: ca, key }, async (request, response) => {
    const bytes = await buffer(request).catch(() => undefined)
    if (!bytes) return
    const { pathname: path, searchParams } = new URL(request.url, cluster.host)
    const details = { path, query: Object.fromEntries(searchParams), body: bytes.toString() }
    const { method, url, headers } = Object.assign(request, details)
    requests.push({ method, url, headers, ...details })
    try {
      await handler(request, response, (options) =>
        relay(cluster, request, bytes, response, options),
      )
    } catch (error) {
      failures.push(error)
      response.destroy()
    }
  })

  const host = `https://127.0.0.1:${await listen(server)}`
  const kubeconfig = join(temporaryFolder(), 'kubeconfig')
  writeFileSync(kubeconfig, kubeconfigFor({ host, ca, token }), { mode: 0o600 })

  async function close() {
    await shut(server)
    if (failures.length > 0) throw failures.splice(0)[0]
  }
  onCleanUp(close)
  return { host, ca, kubeconfig, requests, close }
}

function relay({ host, ca }, { method, url, headers }, bytes, response, { dropReply } = {}) {
  return new Promise((resolve) => {
    const upstream = send(host, { method, path: url, headers, ca, agent: false }, (reply) => {
      resolve(reply.statusCode)
      if (dropReply) {
        reply.resume()
        response.destroy()
        return
      }
      // A watch may have nothing more to send for a long time.
      response.writeHead(reply.statusCode, reply.headers).flushHeaders()
      pipeline(reply, response, () => upstream.destroy())
    })
    upstream.on('error', () => {
      response.destroy()
      resolve(undefined)
    })
    upstream.end(bytes)
  })
}

/** Whether a request is tf-recover's own, rather than a provider's. */
export const byTfRecover = ({ headers }) => headers['user-agent'] === 'tf-recover'

/** Answers as the API server does when it refuses a request. */
export function refuse(response, code, { reason, message = 'injected fault', headers } = {}) {
  const status = { kind: 'Status', apiVersion: 'v1', status: 'Failure', code, reason, message }
  response.writeHead(code, { 'content-type': 'application/json', ...headers })
  response.end(JSON.stringify(status))
}
