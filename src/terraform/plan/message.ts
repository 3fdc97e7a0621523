import { decode, type DecoderOptions } from '@msgpack/msgpack'
import { strFromU8 } from 'fflate'
import { PbfReader } from 'pbf'
import { isList, isRecord } from '../../support/json.js'
import { cached } from '../../support/lazy.js'

const MSGPACK = 1
const LENGTH_DELIMITED = 2
const VARINT = 0

/** The fields of a Protocol Buffers message, by number. */
export class Message {
  private readonly numbers = new Map<number, number>()
  private readonly blobs = new Map<number, Uint8Array[]>()

  constructor(content: Uint8Array = new Uint8Array()) {
    new PbfReader(content).readFields((field, _, reader) => {
      if (reader.type === VARINT) this.numbers.set(field, reader.readVarint())
      else if (reader.type === LENGTH_DELIMITED) {
        cached(this.blobs, field, () => []).push(reader.readBytes())
      }
    }, undefined)
  }

  /** The numbers of the fields that are set. */
  get fields(): number[] {
    return [...this.numbers.keys(), ...this.blobs.keys()]
  }

  number(field: number): number {
    return this.numbers.get(field) ?? 0
  }

  texts(field: number): string[] {
    return (this.blobs.get(field) ?? []).map((bytes) => strFromU8(bytes))
  }

  messages(field: number): Message[] {
    return (this.blobs.get(field) ?? []).map((bytes) => new Message(bytes))
  }

  message(field: number): Message {
    return new Message(this.blobs.get(field)?.[0])
  }

  /** What a `DynamicValue` holds, as JSON would have it. */
  value(options?: DecoderOptions): unknown {
    const packed = this.blobs.get(MSGPACK)?.[0]
    return packed && asJson(decode(packed, options))
  }
}

/** Converts MessagePack's form of a dynamic value, `[type, value]`, to JSON's `{ type, value }`. */
function asJson(value: unknown): unknown {
  if (isList(value) && value[0] instanceof Uint8Array) {
    return { type: JSON.parse(strFromU8(value[0])) as unknown, value: asJson(value[1]) }
  }
  if (isList(value)) return value.map(asJson)
  if (!isRecord(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, asJson(member)]))
}
