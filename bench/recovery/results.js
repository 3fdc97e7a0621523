import { exactSeconds, median, seconds, times } from '../support/figures.js'
import { busySeconds } from '../support/measure.js'
import { table } from '../support/page.js'
import { CONTENDERS, knowingScript, tfRecover } from './contenders.js'
import { permanent, SCENARIOS } from './scenarios.js'

const MOST_REACTION_SECONDS = 0.5
const COMPARED_LENGTH = 12
const MOST_AGAINST_SCRIPT = 1.25
/** Time enough to write a report, and less than any wait worth the name. */
const MOST_IDLE_SECONDS = 1

export const where = (results, wanted) =>
  results.filter((result) => Object.entries(wanted).every(([key, value]) => result[key] === value))

const timeToGreen = (runs) => median(where(runs, { recovered: true }).map((run) => run.seconds))

const lengthsOf = (runs) => [...new Set(runs.map(({ length }) => length))].filter(Boolean)

/** One table, with a row for each scenario and a column for each contender. */
export function tablesOf(results) {
  const contenders = CONTENDERS.filter((contender) => where(results, { contender }).length > 0)
  const rows = [...new Set(results.map(({ scenario }) => scenario))].map((scenario) => {
    const runs = where(results, { scenario })
    const cells = contenders.map((contender) => [
      contender.title,
      cellOf(where(runs, { contender })),
    ])
    return {
      Failure: scenario.title,
      Provider: scenario.provider,
      'Fault lasts': lengthsOf(runs)
        .map((length) => `${length} s`)
        .join(', '),
      ...Object.fromEntries(cells),
    }
  })
  return [table(rows)]
}

/** The time to green for each length of the fault, and any harm. */
function cellOf(runs) {
  const lengths = [...new Set(runs.map(({ length }) => length))]
  const taken = lengths.map((length) => seconds(timeToGreen(where(runs, { length }))))
  const harms = [...new Set(runs.flatMap((run) => run.harms))].map(
    (harm) => `**${harm} (${runs.filter((run) => run.harms.includes(harm)).length})**`,
  )
  return [runs.some(({ recovered }) => recovered) ? taken.join(', ') : '–', ...harms].join(' ')
}

export function targetsOf(results) {
  const ours = where(results, { contender: tfRecover })
  const watched = SCENARIOS.filter(({ fault }) => fault)
  return [
    reaction(ours),
    ...watched.map((scenario) => againstScript(where(results, { scenario }))),
    givingUp(where(ours, { scenario: permanent })),
  ]
}

export function harmless(results) {
  const runs = where(results, { contender: tfRecover })
  const good = runs.filter(({ recovered, harms }) => recovered && harms.length === 0)
  return {
    measure: 'Runs of tf-recover that recover and do no harm',
    target: 'all',
    result: `${good.length} of ${runs.length}`,
    met: good.length === runs.length,
  }
}

function reaction(runs) {
  const delays = runs.flatMap(({ clearedAt, commands }) => {
    const next = commands.find(({ end }) => end > clearedAt)
    // A fault that cleared while Terraform was running was not being watched.
    return next?.start > clearedAt ? next.start - clearedAt : []
  })
  const worst = Math.max(...delays)
  return {
    measure: 'From a watched fault clearing to the next Terraform command',
    target: `under ${MOST_REACTION_SECONDS} s`,
    result: `median ${exactSeconds(median(delays))}, worst of ${delays.length} ${exactSeconds(worst)}`,
    met: delays.length > 0 && worst < MOST_REACTION_SECONDS,
  }
}

function againstScript(runs) {
  // A quick run has only a shorter fault.
  const length = lengthsOf(runs).findLast((each) => each <= COMPARED_LENGTH)
  const [ours, theirs] = [tfRecover, knowingScript].map((contender) =>
    where(runs, { contender, length }),
  )
  const ratio = timeToGreen(ours) / timeToGreen(theirs)
  return {
    measure: `${runs[0].scenario.title}: time to green on a ${length} s fault, against the script`,
    target: `at most ${MOST_AGAINST_SCRIPT}×`,
    result: times(ratio),
    met: ours.every(({ recovered }) => recovered) && ratio <= MOST_AGAINST_SCRIPT,
  }
}

function givingUp(runs) {
  const attempts = Math.max(...runs.map((run) => run.attempts))
  const idle = Math.max(...runs.map(idleSinceApply))
  return {
    measure: 'Giving up on a permanent error',
    target: 'one attempt, no waiting',
    result: `attempts: ${attempts}; then ${exactSeconds(idle)} outside Terraform`,
    met: runs.every(({ code }) => code !== 0) && attempts === 1 && idle < MOST_IDLE_SECONDS,
  }
}

function idleSinceApply({ commands, ended }) {
  const since = commands.slice(commands.findIndex(({ name }) => name === 'apply'))
  return ended - since[0].start - busySeconds(since)
}
