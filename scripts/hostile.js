// Runs seeded cases of the hostile cloud. test/hostile/README.md describes it.
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { isDeepStrictEqual, parseArgs } from 'node:util'
import { settled, shrink } from '../test/hostile/cases.js'
import { cloudCaseOf } from '../test/hostile/clouds.js'
import { DELETES } from '../test/hostile/deletes.js'
import { loadEngine } from '../test/hostile/engine/load.js'
import { historyOf } from '../test/hostile/history/draw.js'
import { prepareHistories, runHistory } from '../test/hostile/history/history.js'
import { PINNED_HISTORIES } from '../test/hostile/history/pinned.js'
import { FOUND, PINNED } from '../test/hostile/pinned.js'
import { prepare, runSimulated } from '../test/hostile/simulated.js'
import { runUnit, unitCaseOf } from '../test/hostile/units.js'

const { values: options } = parseArgs({
  options: {
    from: { type: 'string', default: '1' },
    cases: { type: 'string', default: '2000' },
    source: { type: 'string', default: process.env.TF_RECOVER_SOURCE },
    against: { type: 'string' },
    shrink: { type: 'string', default: '3' },
    show: { type: 'string' },
    histories: { type: 'boolean' },
    'no-journal': { type: 'boolean' },
    terragrunt: { type: 'boolean' },
    json: { type: 'boolean' },
  },
})

const engine = await loadEngine(resolve(options.source ?? join(import.meta.dirname, '..')))
// Each case writes its plans and its ledger, which is quickest in memory.
const home = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'hostile-'))
process.env.TMPDIR = home
process.on('exit', () => rmSync(home, { recursive: true }))
process.on('SIGINT', () => process.exit(130))
const directory = join(home, 'stack')
prepare(directory)
const isOfHistories = options.histories || options.show?.includes('"runs"')
if (isOfHistories) await prepareHistories(engine, directory)
const hasJournal = !options['no-journal']
const draw = isOfHistories ? historyOf : options.terragrunt ? unitCaseOf : cloudCaseOf
const run = (one, show, by = engine) =>
  isOfHistories
    ? runHistory(by, directory, one, { show, hasJournal })
    : (options.terragrunt ? runUnit : runSimulated)(by, directory, one, show)

if (options.show) for (const one of options.show.split(/,(?=[\d,]+$)/)) await showOne(one)
else if (options.against) await compare(await loadEngine(resolve(options.against)))
else await runMany(Number(options.from), Number(options.cases))

async function showOne(given) {
  const one = given.startsWith('{') ? settled(JSON.parse(given)) : draw(Number(given))
  console.log(JSON.stringify(one))
  const show = (what) => (what.report ? showBriefly(what.report) : console.log(what))
  const { report, breaches } = await run(one, show)
  const { outcome, stop, failures, inFlight, notices } = report ?? {}
  console.dir(
    { ...(report && { outcome, stop, failures, inFlight, notices }), breaches },
    { depth: 4 },
  )
}

function showBriefly({ outcome, stop, failures, leftovers }) {
  console.log(`--- ${outcome}. ${stop?.message ?? ''}`)
  for (const { address, status, nextStep, caution } of failures) {
    const advice = [nextStep, nextStep?.alternative, caution].flatMap((one) => one?.code ?? [])
    console.log(`--- ${address} is ${status}: ${advice.join(', ')}`)
  }
  for (const { address, leftCode, responseCode } of leftovers)
    console.log(`--- ${address ?? 'left'} ${leftCode}: ${responseCode}`)
}

/** What the journal has led to, in any run of a history. */
function responsesIn(reports) {
  const leftovers = reports.flatMap((report) => report.leftovers)
  return new Set(leftovers.map(({ leftCode, responseCode }) => `${leftCode}:${responseCode}`))
}

/** Lists the cases on which another checkout's engine decides otherwise. */
async function compare(other) {
  if (isOfHistories) await prepareHistories(other, directory)
  const decisionsIn = ({ report, reports = [report], world }) => ({
    outcome: reports.map(({ outcome }) => outcome).join(),
    attempts: reports.map(({ attempts }) => attempts).join(),
    failures: reports
      .flatMap(({ failures }) => failures)
      .map((one) => [one.address, one.class, one.status, one.recovery].join(' ')),
    objects: world.resources.map(({ objects }) => objects.map(({ phase }) => phase).join()),
    // What lives in state alone is numbered through all the cases, and another run's by the time.
    state: JSON.parse(world.backend.text || '{}')
      .resources?.flatMap(({ name, instances }) =>
        instances.map(
          ({ status = '', attributes: { id } }) =>
            `${name} ${id.replace(/^(data|theirs)-.*/, '$1')} ${status}`,
        ),
      )
      .sort(),
  })
  const [from, cases] = [Number(options.from), Number(options.cases)]
  let differing = 0
  for (let seed = from; seed < from + cases; seed++) {
    const ours = decisionsIn(await run(draw(seed)))
    const theirs = decisionsIn(await run(draw(seed), undefined, other))
    if (isDeepStrictEqual(ours, theirs)) continue
    differing++
    const changed = Object.keys(ours).filter((key) => !isDeepStrictEqual(ours[key], theirs[key]))
    console.log(
      `seed ${seed}: ${changed.map((key) => `${key} ${JSON.stringify(theirs[key])} -> ${JSON.stringify(ours[key])}`).join('; ')}`,
    )
  }
  console.log(`${differing} of ${cases} cases differ.`)
  process.exitCode = differing > 0 ? 1 : 0
}

async function runMany(from, cases) {
  const totals = { cases, outcomes: {}, recoveries: {}, breaches: {}, pinned: {}, found: [] }
  const count = (group, name) => (totals[group][name] = (totals[group][name] ?? 0) + 1)
  const kindsOf = ({ breaches }) => [...new Set(breaches.map(({ kind }) => kind))]
  const say = options.json ? () => undefined : console.log

  const pinned = isOfHistories ? [PINNED_HISTORIES] : [...Object.values(PINNED), FOUND, DELETES]
  for (const [name, one] of pinned.flatMap(Object.entries)) {
    const kinds = (totals.pinned[name] = kindsOf(await run(one)))
    if (kinds[0]) say(`pinned, ${name}: ${kinds.join(', ')}`)
  }
  // The engine throws and catches much, and `--show` gives the stack of whatever it does not catch.
  Error.stackTraceLimit = 0
  const started = process.cpuUsage()
  for (let seed = from; seed < from + cases; seed++) {
    const ending = await run(draw(seed)).catch((cause) => {
      throw new Error(`Seed ${seed} could not be run.`, { cause })
    })
    const { reports = [ending.report], recoveries = responsesIn(reports) } = ending
    for (const { outcome } of reports) count('outcomes', outcome)
    for (const recovery of recoveries) count('recoveries', recovery)
    for (const kind of kindsOf(ending)) {
      const { what } = ending.breaches.find((one) => one.kind === kind)
      const stillFails = async (one) => kindsOf(await run(one)).includes(kind)
      const isShrunk = count('breaches', kind) <= Number(options.shrink)
      const smallest = isShrunk ? JSON.stringify(await shrink(draw(seed), stillFails)) : undefined
      totals.found.push({ seed, kind, what, smallest })
      say(`seed ${seed}, ${kind}: ${what.split('\n')[0]}${smallest ? `\n  ${smallest}` : ''}`)
    }
  }
  const { user, system } = process.cpuUsage(started)
  if (options.json) console.log(JSON.stringify(totals))
  say(
    `Seeds ${from} to ${from + cases - 1}: ${((user + system) / cases / 1000).toFixed(1)} ms of CPU a case`,
  )
  for (const group of ['outcomes', 'recoveries', 'breaches']) {
    const counts = Object.entries(totals[group]).map((entry) => entry.join(' '))
    say(`${group}: ${counts.sort().join(', ') || 'none'}`)
  }
  process.exitCode = totals.found[0] || Object.values(totals.pinned).flat()[0] ? 1 : 0
}
