// What is known of a template's expression at an install, and at the upgrade that follows it.

/**
 * Why a value differs between the two. It is a `choice` if the chart has asked which this is, a
 * `stamp` if it is only the revision's number or a random text, and a `lookup` if it is an object
 * that the install may have made.
 */
export type Variation = 'choice' | 'stamp' | 'lookup'

type Known = boolean | number

export interface Value {
  install?: Known
  upgrade?: Known
  varies?: Variation
}

const STAMPS = /^(rand\w+|uuidv4|now)$/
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
  if (field === 'Revision') return { install: 1, upgrade: 2, varies: 'stamp' }
  if (STAMPS.test(word)) return { varies: 'stamp' }
  if (!/^(true|false|\d+)$/.test(word)) return {}
  const literal = /\d/.test(word) ? Number(word) : word === 'true'
  return { install: literal, upgrade: literal }
}

export function valueOfCall(name: string, args: Value[]): Value {
  const [first = {}] = args
  if (name === 'lookup') return { install: false, upgrade: true, varies: 'lookup' }
  if (name === 'int' || name === 'int64') return first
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
  if (!compare || !varies) return { varies }
  const compared = fold(args, ([a, b, ...more]) =>
    a === undefined || b === undefined || more.length > 0 ? undefined : compare(a, b),
  )
  return { ...compared, varies: compared.varies && 'choice' }
}

/** A value that is made of these. What is read out of a `lookup` is how charts keep a password. */
export function mixOf(values: Value[]): Value {
  const varies = strongestIn(values)
  return varies === 'lookup' ? {} : { varies }
}

function fold(args: Value[], work: (all: (Known | undefined)[]) => Known | undefined): Value {
  const [install, upgrade] = [work(args.map((it) => it.install)), work(args.map((it) => it.upgrade))]
  const isConstant = install !== undefined && install === upgrade
  return { install, upgrade, varies: isConstant ? undefined : strongestIn(args) }
}

function strongestIn(values: Value[]): Variation | undefined {
  return (['choice', 'stamp', 'lookup'] as const).find((one) =>
    values.some(({ varies }) => varies === one),
  )
}
