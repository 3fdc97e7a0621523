import { valueAt } from '../../../support/json.js'
import type { TimeSpan } from '../../observation.js'
import type { IsComputed } from './status.js'

/** Whole names only: `version_created_date` and the like are the times of something else. */
const ATTRIBUTES = [
  ...['created_at', 'created_on', 'created', 'date_created', 'time_created'],
  ...['create', 'created', 'creation'].flatMap((verb) =>
    ['time', 'date', 'timestamp', 'date_time'].map((noun) => `${verb}_${noun}`),
  ),
]

/** These join or act on other objects, and often repeat the attributes of one of them. */
const BORROWS_ITS_TIME = /_(?:attachment|accepter)$|^ibm_is_\w+_(?:action|deprecate|obsolete)$/

/** RFC 3339, also with an offset such as `+0000`, and Go's `time.String()`. Both need a zone. */
const DATE_TIME =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?(?:Z| ?([+-]\d\d):?(\d\d)(?: [\w+-]{1,6})?)$/i

/** Seconds or milliseconds. From 2001 to 2286, the number of digits tells which. */
const EPOCH = /^([1-9]\d{9})(?:\.(\d{1,9})|(\d{3}))?$/

/** When the object itself was created, as closely as the provider tells. */
export function createdAtOf(
  type: string,
  values: unknown,
  isComputed: IsComputed,
): TimeSpan | undefined {
  if (BORROWS_ITS_TIME.test(type)) return undefined
  const spans = ATTRIBUTES.flatMap((attribute) => {
    const value = valueAt(values, attribute)
    const isScalar = typeof value === 'string' || typeof value === 'number'
    return (isScalar && isComputed(attribute) ? parse(String(value)) : undefined) ?? []
  })
  if (spans.length === 0) return undefined
  // Two times that disagree cannot both be the object's own.
  const earliest = Math.max(...spans.map((span) => span.earliest))
  const latest = Math.min(...spans.map((span) => span.latest))
  return earliest <= latest ? { earliest, latest } : undefined
}

function parse(text: string): TimeSpan | undefined {
  const epoch = EPOCH.exec(text)
  if (epoch) return spanOf(Number(epoch[1]) * 1000, epoch[2] ?? epoch[3])
  const [, date, time, fraction, hours = '+00', minutes = '00'] = DATE_TIME.exec(text) ?? []
  if (date === undefined || time === undefined) return undefined
  const second = Date.parse(`${date}T${time}${hours}:${minutes}`)
  // A provider that was told no time writes Go's zero time, or the start of the epoch.
  if (!(second >= Date.UTC(2000, 0))) return undefined
  // `Date.parse` takes 30 February for a day in March.
  return new Date(date).toISOString().startsWith(date) ? spanOf(second, fraction) : undefined
}

/** Providers cut off the digits that they leave out, and never round up. */
function spanOf(second: number, fraction = ''): TimeSpan {
  const digits = fraction.slice(0, 3)
  return {
    earliest: second + Number(digits.padEnd(3, '0')),
    latest: second + Number(digits.padEnd(3, '9')),
  }
}
