// What the relays in front of real providers do with a gRPC call, which is a stream of HTTP/2.
import { once } from 'node:events'
import fs from 'node:fs'
import { constants } from 'node:http2'
import { dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { PbfReader } from 'pbf'
import { TUNED } from '../tools.js'
import { unique } from '../util.js'

const FRAME_HEADER_BYTES = 5
const LENGTH_DELIMITED = 2

/** For this call, the plugin SDK checks its own schema of every type, each time. */
export const CHECK_OF_PROVIDER_BLOCK = /\/(Prepare|Validate)ProviderConfig$/

export function answer(stream, message) {
  stream.resume()
  respond(stream, { 'content-type': 'application/grpc' }, () => ({ 'grpc-status': '0' }))
  stream.end(framed(message))
}

export function passThrough(stream, upstream) {
  let trailers = {}
  upstream.on('trailers', (received) => (trailers = received))
  upstream.on('response', (headers) => {
    if (stream.destroyed || stream.closed) return
    // An error comes as headers alone.
    if ('grpc-status' in headers) return stream.respond(headers, { endStream: true })
    respond(stream, headers, () => trailers)
    upstream.pipe(stream)
  })
  upstream.on('error', (error) => stream.destroy(error))
  stream.on('close', () => upstream.close(constants.NGHTTP2_CANCEL))
  stream.pipe(upstream)
}

function respond(stream, headers, trailers) {
  stream.respond(headers, { waitForTrailers: true })
  stream.once('wantTrailers', () => stream.sendTrailers(trailers()))
}

/** Gives a function that answers a call to `provider`, and asks it only once for each request. */
export function remembering(provider) {
  const replies = new Map()
  return async (stream, headers) => {
    const request = await buffer(stream)
    const key = request.toString('base64')
    if (!replies.has(key)) replies.set(key, await ask(provider, headers, request))
    answer(stream, replies.get(key))
  }
}

/**
 * Gives a function that answers a call for a schema, with only the entries that `isWanted` picks by
 * their `key` and `bytes`. A version's schema never changes, so the lab keeps it.
 */
export function schemasOf(provider, name, version, isWanted) {
  const schemas = new Map()
  async function load(headers) {
    const file = join(TUNED, 'schemas', `${name}-${version}`, headers[':path'])
    if (!fs.existsSync(file)) {
      const message = await ask(provider, headers, framed(Buffer.alloc(0)))
      const draft = unique(file)
      fs.mkdirSync(dirname(file), { recursive: true })
      fs.writeFileSync(draft, message)
      fs.renameSync(draft, file)
    }
    return fieldsOf(fs.readFileSync(file))
  }
  return async (stream, headers) => {
    const path = headers[':path']
    if (!schemas.has(path)) schemas.set(path, load(headers))
    const fields = (await schemas.get(path)).filter(isWanted)
    answer(stream, Buffer.concat(fields.map(({ bytes }) => bytes)))
  }
}

async function ask(provider, headers, request) {
  const call = provider.request(headers).end(request)
  let status
  for (const event of ['response', 'trailers']) call.on(event, (it) => (status = it['grpc-status']))
  const [reply] = await Promise.all([buffer(call), once(call, 'close')])
  if (status !== '0') throw new Error(`${headers[':path']} ended with the status ${status}.`)
  return reply.subarray(FRAME_HEADER_BYTES)
}

/** A message's top-level fields. Each entry of a map is one, and has its `key`. */
function fieldsOf(message) {
  const reader = new PbfReader(message)
  const fields = []
  while (reader.pos < reader.length) {
    const start = reader.pos
    const tag = reader.readVarint()
    if (tag % 8 !== LENGTH_DELIMITED) throw new Error('The schema has a field of an unknown form.')
    const key = keyOf(reader.readBytes())
    fields.push({ key, bytes: message.subarray(start, reader.pos) })
  }
  return fields
}

function keyOf(entry) {
  const reader = new PbfReader(entry)
  const startsWithText = entry.length > 0 && reader.readVarint() === 8 + LENGTH_DELIMITED
  return startsWithText ? reader.readString() : ''
}

function framed(message) {
  const header = Buffer.alloc(FRAME_HEADER_BYTES)
  header.writeUInt32BE(message.length, 1)
  return Buffer.concat([header, message])
}
