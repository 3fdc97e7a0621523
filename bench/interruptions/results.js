import { sumBy } from 'es-toolkit/math'
import { where } from '../recovery/results.js'
import { table } from '../support/page.js'
import { CONTENDERS, tfRecover } from './contenders.js'
import { CAUSES } from './person.js'
import { SCENARIOS } from './scenarios.js'
import { WAYS } from './ways.js'

const stepsOf = (results) => results.flatMap(({ steps }) => steps)
const stepsFor = (results, cause) => where(stepsOf(results), { cause }).length
const share = (some, all) => `${some.length} of ${all.length}`

function harmsOf(results) {
  const total = (harm) => [harm, sumBy(results, ({ harms }) => harms[harm])]
  return Object.fromEntries(Object.keys(results[0].harms).map(total))
}

function faultsOf({ harms, hasEndedRightly }) {
  const done = Object.entries(harms).filter(([, count]) => count > 0)
  const words = done.map(([harm, count]) => `${harm.toLowerCase()}: ${count}`)
  return hasEndedRightly ? words : [...words, 'wrong ending']
}

/** For the log. */
export function describe(result) {
  const { scenario, contender, way, point, steps, lastStop } = result
  const found = [...faultsOf(result), ...steps.map(({ words }) => `by hand: ${words}`)]
  if (lastStop) found.push(`stays red: ${lastStop}`)
  return `${[contender.title, scenario.title, way.title, point].join(', ')}: ${found.join('; ') || 'nothing'}`
}

export function tablesOf(results) {
  const rows = SCENARIOS.flatMap((scenario) =>
    CONTENDERS.map((contender) => rowOf(where(results, { scenario, contender }))),
  )
  return [table(rows)]
}

function rowOf(results) {
  const [{ scenario, contender }] = results
  const steps = WAYS.map((way) => stepsOf(where(results, { way })).length)
  return {
    Scenario: scenario.title,
    Contender: contender.title,
    ...harmsOf(results),
    [`Steps by hand: ${WAYS.map(({ title }) => title.toLowerCase()).join(', ')}`]: steps.join(', '),
    'Right ending': share(where(results, { hasEndedRightly: true }), results),
  }
}

export function targetsOf(results) {
  const ours = where(results, { contender: tfRecover })
  const none = (measure, some) => ({
    measure,
    target: 'none',
    result: share(some, ours),
    met: some.length === 0,
  })
  const needing = (cause) => ours.filter((result) => stepsFor([result], cause) > 0)
  return [
    none(
      'Interruptions after which tf-recover does harm, or ends wrongly',
      ours.filter((result) => faultsOf(result).length > 0),
    ),
    none('Those that need a step by hand for a lock', needing(CAUSES.lock)),
    none('Those that need one for anything else but a made-up ID', needing(CAUSES.other)),
  ]
}
