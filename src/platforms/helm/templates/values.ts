// What is known of a template's expression at an install, and at the upgrade that follows it.
import { tryParseJson } from '../../../support/json.js'

/**
 * Why a value differs between the two. It is a `choice` if the chart has asked which this is, and
 * a `lookup` if it is an object that the install may have made.
 */
export type Variation = 'choice' | 'revision' | 'random' | 'lookup'

type Known = boolean | number | string

export interface Value {
  install?: Known
  upgrade?: Known
  varies?: Variation
}

/** What is not in the cluster at the install, and is there after it. */
export const FOUND_LATER: Value = { install: false, upgrade: true, varies: 'lookup' }

const RANDOM = /^(rand\w+|uuidv4|now)$/
const COMPARISONS: Partial<Record<string, (a: Known, b: Known) => boolean>> = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
}

export function valueOfWord(word: string): Value {
  const field = /\.Values\./.test(word) ? undefined : /(?:\.|^")(\w+)"?$/.exec(word)?.[1]
  if (field === 'IsInstall') return { install: true, upgrade: false, varies: 'choice' }
  if (field === 'IsUpgrade') return { install: false, upgrade: true, varies: 'choice' }
  if (field === 'Revision') return { install: 1, upgrade: 2, varies: 'revision' }
  if (RANDOM.test(word)) return { varies: 'random' }
  return constant(tryParseJson(word))
}

/** Only a scalar is known. */
export function constant(value: unknown): Value {
  const isScalar =
    typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
  return isScalar ? { install: value, upgrade: value } : {}
}

export function valueOfCall(name: string, args: Value[]): Value {
  const [first = {}] = args
  if (name === 'lookup') return FOUND_LATER
  if (first.varies === 'lookup' && name === 'hasKey') return first
  if (first.varies === 'lookup' && name === 'len') return { varies: 'lookup', install: 0 }
  if (/^int(64)?$/.test(name) && typeof first.install === 'number') return first
  if (name === 'not' || name === 'empty') {
    return fold(args, ([one]) => (one === undefined ? undefined : !one))
  }
  if (name === 'and' || name === 'or') {
    const decisive = name === 'or'
    return fold(args, (all) => {
      if (all.some((one) => one !== undefined && Boolean(one) === decisive)) return decisive
      return all.includes(undefined) ? undefined : !decisive
    })
  }
  const compare = COMPARISONS[name]
  const { varies } = mixOf([...args, valueOfWord(name)])
  const areCounts = args.every(({ install }) => typeof install === 'number')
  if (!compare || (strongestIn(args) === 'lookup' && !areCounts)) return { varies }
  const compared = fold(args, ([a, b, ...more]) =>
    a === undefined || b === undefined || typeof a !== typeof b || more.length > 0
      ? undefined
      : compare(a, b),
  )
  return compared.varies === 'revision' ? { ...compared, varies: 'choice' } : compared
}

/** A value that is made of these. What is read out of a `lookup` is how charts keep a password. */
export function mixOf(values: Value[]): Value {
  return { varies: strongestIn(values.filter(({ varies }) => varies !== 'lookup')) }
}

function fold(args: Value[], work: (all: (Known | undefined)[]) => Known | undefined): Value {
  const [install, upgrade] = [
    work(args.map((it) => it.install)),
    work(args.map((it) => it.upgrade)),
  ]
  const isConstant = install !== undefined && install === upgrade
  return { install, upgrade, varies: isConstant ? undefined : strongestIn(args) }
}

function strongestIn(values: Value[]): Variation | undefined {
  return (['choice', 'revision', 'lookup', 'random'] as const).find((one) =>
    values.some(({ varies }) => varies === one),
  )
}
