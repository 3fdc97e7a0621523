// The emulator answers at once and never fails. This proxy in front of it causes the faults.
import { once } from 'node:events'
import { createServer, request as send } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { onCleanUp } from '../cleanup.js'
import { listen, shut, until } from '../util.js'

/**
 * `upstream` is a function that resolves to the emulator's URL.
 *
 * A fault picks calls by `which`: an operation, such as `CreateRole` or `GET /clusters/main`; a
 * pattern for one; or a function of the call. It lasts until its `end()`, or for `times` calls.
 * Its `calls` are those that it met, and `reached()` resolves at the first.
 */
export async function startFaultProxy(upstream) {
  const calls = []
  const strays = []
  const faults = new Set()
  const failures = []

  function add(which, effect, { times = Infinity } = {}) {
    const fault = { matches: matcherOf(which), times, calls: [], ...effect }
    faults.add(fault)
    return {
      calls: fault.calls,
      reached: () => until(() => fault.calls[0]),
      end: () => end(fault),
    }
  }

  function end(fault) {
    faults.delete(fault)
    fault.release?.()
  }

  async function serve(request, response) {
    const bytes = await buffer(request).catch(() => undefined)
    if (!bytes) return
    const call = describe(request, bytes.toString())
    calls.push(call)
    const met = [...faults].filter((one) => one.calls.length < one.times && one.matches(call))
    for (const fault of met) fault.calls.push(call)

    await Promise.all(met.map(({ released }) => released))
    const { replyTo } = met.find((fault) => fault.replyTo) ?? {}
    const reply = replyTo ? replyTo(call) : await relay(await upstream(), request, bytes)
    call.status = reply?.status
    if (!reply || met.some(({ drops }) => drops)) return void response.destroy()
    const edits = met.flatMap(({ edit }) => edit ?? [])
    const { status, headers, body } = edits.reduce(edited, reply)
    response.writeHead(status, headers).end(body)
  }

  const server = createServer((request, response) => {
    // Only a client that uses this as its `HTTP_PROXY` names a host.
    if (!request.url.startsWith('/')) {
      strays.push(request.url)
      return void response.writeHead(403).end()
    }
    serve(request, response).catch((error) => {
      failures.push(error)
      response.destroy()
    })
  })
  server.on('connect', ({ url }, socket) => {
    strays.push(url)
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  // A client that reuses a connection just as it is closed would see a fault that nobody asked for.
  server.keepAliveTimeout = 0

  const url = `http://127.0.0.1:${await listen(server)}`
  onCleanUp(async () => {
    await shut(server)
    if (failures.length > 0) throw failures[0]
  })

  return {
    url,
    /** With these, a request for any other host ends here, refused, and is listed in `strays`. */
    fence: { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '127.0.0.1' },
    strays,
    /** The calls so far, as `{service, region, operation, url, body, status}`. */
    calls: (which = () => true) => calls.filter(matcherOf(which)),
    /** Replaces each `from` in the reply, as `replaceAll` does. */
    rewrite: (which, from, to, options) =>
      add(which, { edit: (text) => text.replaceAll(from, to) }, options),
    /** Answers with the error `{code, message, status}`. The emulator never sees the call. */
    fail: (which, error, options) =>
      add(which, { replyTo: (call) => errorReply(call, error) }, options),
    /** Answers with `body`, an object or a text, or a function of the call that gives one. */
    answer: (which, body, options) =>
      add(which, { replyTo: (call) => successReply(call, body) }, options),
    /** Lets the emulator act on the call, and cuts the connection in place of the reply. */
    dropReply: (which, options) => add(which, { drops: true }, options),
    /** Keeps the call from the emulator until the fault ends. */
    hold(which, options) {
      let release
      const released = new Promise((resolve) => (release = resolve))
      return add(which, { released, release }, options)
    },
    /** Ends every fault, and forgets the calls. */
    clear() {
      for (const fault of faults) end(fault)
      calls.length = 0
    },
  }
}

function matcherOf(which) {
  if (typeof which === 'function') return which
  if (typeof which === 'string') return ({ operation }) => operation === which
  return ({ operation }) => operation.search(which) >= 0
}

function describe({ method, url, headers }, body) {
  const [, region, service] = /\/\d{8}\/([^/]+)\/([^/]+)\//.exec(headers.authorization) ?? []
  const isQuery = headers['content-type']?.startsWith('application/x-www-form-urlencoded')
  const operation =
    headers['x-amz-target']?.split('.').at(-1) ??
    (isQuery ? new URLSearchParams(body).get('Action') : null) ??
    `${method} ${url.split('?')[0]}`
  return { service, region, operation, url, body, isQuery, status: undefined }
}

/** Resolves to undefined if the emulator has gone. */
async function relay(upstream, { method, url, headers }, bytes) {
  try {
    const request = send(upstream, { method, path: url, headers, agent: false })
    const [reply] = await once(request.end(bytes), 'response')
    return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) }
  } catch {
    return undefined
  }
}

function edited({ status, headers, body }, edit) {
  // DynamoDB's client checks this sum of the body, if there is one.
  const kept = Object.entries(headers).filter(([name]) => name !== 'x-amz-crc32')
  const text = Buffer.from(edit(body.toString()))
  return {
    status,
    headers: { ...Object.fromEntries(kept), 'content-length': text.length },
    body: text,
  }
}

function successReply(call, given) {
  const body = typeof given === 'function' ? given(call) : given
  return { status: 200, headers: {}, body: typeof body === 'string' ? body : JSON.stringify(body) }
}

function errorReply({ service, isQuery }, { code, message = 'injected fault', status = 400 }) {
  if (!isQuery && !['s3', 'route53', 'cloudfront'].includes(service)) {
    const headers = { 'content-type': 'application/json', 'x-amzn-errortype': code }
    return { status, headers, body: JSON.stringify({ __type: code, message }) }
  }
  const text = message.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
  const error = `<Error><Code>${code}</Code><Message>${text}</Message></Error>`
  const bodies = { s3: error, ec2: `<Response><Errors>${error}</Errors></Response>` }
  const body = bodies[service] ?? `<ErrorResponse>${error}</ErrorResponse>`
  return { status, headers: { 'content-type': 'text/xml' }, body }
}
