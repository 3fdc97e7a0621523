import { temporaryFolder } from '../cleanup.js'
import { launch, printed } from '../process.js'
import { servers } from '../tools.js'

export const ACCOUNT = '123456789012'
export const REGION = 'us-east-1'

const LISTENING = /Running on (http:\/\/127\.0\.0\.1:\d+)/

/** Starts the AWS emulator on a free loopback port, and returns its URL. */
export async function startMoto(extraEnv) {
  const home = temporaryFolder()
  // It would run functions and jobs in the developer's Docker.
  const docker = { DOCKER_HOST: `unix://${home}/no-docker` }
  const env = { HOME: home, MOTO_EC2_LOAD_DEFAULT_AMIS: 'false', ...docker, ...extraEnv }
  const moto = launch(servers.moto, ['-H', '127.0.0.1', '-p', '0'], { cwd: home, env })
  return (await printed(moto, LISTENING))[1]
}

/**
 * Calls the emulator at `url`. The form of `operation` picks the protocol: `POST /clusters` is REST,
 * `Logs_20140328.CreateLogGroup` is JSON, and `CreateRole` is a query. Resolves to the parsed reply,
 * or to its text if that is XML. Rejects on an error, which has the `status`.
 */
export async function callMoto(url, service, operation, input, { region = REGION } = {}) {
  const { method = 'POST', path = '/', headers, body } = encode(operation, input)
  // The emulator checks no signature, and reads the service and the region from its scope.
  const authorization = `AWS4-HMAC-SHA256 Credential=lab/20200101/${region}/${service}/aws4_request, SignedHeaders=host, Signature=0`
  const reply = await fetch(url + path, { method, headers: { authorization, ...headers }, body })
  const text = await reply.text()
  if (reply.ok) return text.startsWith('{') ? JSON.parse(text) : text
  const error = new Error(`${service} ${operation} gave ${reply.status}: ${text}`)
  throw Object.assign(error, { status: reply.status })
}

function encode(operation, input) {
  if (operation.includes(' ')) {
    const [method, path] = operation.split(' ')
    const headers = { 'content-type': 'application/json' }
    return { method, path, headers, body: input && JSON.stringify(input) }
  }
  if (operation.includes('.')) {
    const headers = { 'content-type': 'application/x-amz-json-1.1', 'x-amz-target': operation }
    return { headers, body: JSON.stringify(input ?? {}) }
  }
  return { body: new URLSearchParams({ Action: operation, ...input }) }
}
