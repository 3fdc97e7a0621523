// Scripts read these codes from the report. Add a new one to codes.json, and rename or drop none.
import fs from 'node:fs'
import { join } from 'node:path'
import { adviceAt } from '../../../src/messages/advice.js'
import { FATES } from '../../../src/messages/fates.js'
import { ANYWHERE } from '../../../src/messages/place.js'
import { FORECASTS } from '../../../src/messages/predictions.js'
import { REASONS } from '../../../src/messages/reasons.js'
import { STEPS } from '../../../src/messages/steps.js'

const SRC = join(import.meta.dirname, '../../../src')
const PINNED = JSON.parse(fs.readFileSync(join(import.meta.dirname, 'codes.json'), 'utf8'))

const read = (file) => fs.readFileSync(join(SRC, file), 'utf8')
const SOURCES = fs
  .readdirSync(SRC, { recursive: true })
  .filter((file) => file.endsWith('.ts') && !file.startsWith('messages'))
  .map(read)
  .join('\n')

const quotedIn = (text) => [...text.matchAll(/'([a-z-]+)'/g)].map(([, code]) => code)

/** The codes in the first argument of each call of `maker`, which may choose between several. */
const givenTo = (maker) =>
  [...SOURCES.matchAll(new RegExp(`\\b${maker}\\(([^,)]*)`, 'g'))].flatMap(([, first]) =>
    quotedIn(first),
  )

/** `chosenEarlier` are the codes of a file that picks one first, and then passes it on. */
describe.each([
  {
    name: 'reason',
    catalogue: REASONS,
    chosenEarlier: quotedIn(read('engine/failures/departures.ts')),
  },
  {
    name: 'advice',
    catalogue: adviceAt(ANYWHERE),
    chosenEarlier: quotedIn(read('platforms/cloud/observer.ts')),
  },
  { name: 'step', catalogue: STEPS },
  {
    name: 'forecast',
    catalogue: FORECASTS,
    chosenEarlier: quotedIn(read('engine/run/predict.ts')).map((kind) => `will-${kind}`),
  },
  {
    name: 'fate',
    maker: 'wordFate',
    catalogue: FATES,
    chosenEarlier: quotedIn(read('engine/run/in-flight.ts')),
  },
])('each $name', ({ name, maker = name, catalogue, chosenEarlier = [] }) => {
  const codes = Object.keys(catalogue).sort()

  test('has the code that is pinned', () => {
    expect(codes).toEqual(PINNED[name])
  })

  test('is given somewhere', () => {
    const used = new Set([...givenTo(maker), ...chosenEarlier])
    expect(codes.filter((code) => !used.has(code))).toEqual([])
  })
})

test('no forecast has the code of a reason, since a prediction may have either', () => {
  expect(Object.keys(FORECASTS).filter((code) => code in REASONS)).toEqual([])
})
