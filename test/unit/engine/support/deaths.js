// Random scenarios in which Terraform dies, tf-recover is killed, or a reviewed plan is run again.
import fc from 'fast-check'
import { anyFault, BRIEF, curableScenario, fault, FOR_EVER, rarely, resource } from './scenarios.js'

const lockOf = (lengths) =>
  fc.record({
    kind: fc.constantFrom('kept', 'kept', 'kept', 'free', 'another', 'namesake'),
    ms: fc.constantFrom(...lengths),
  })

/** It dies `after` so many events. The backend has the work of the first `saved` operations. */
const death = (lengths) =>
  fc.record({
    kind: fc.constantFrom('death', 'death', 'death', 'unlock'),
    after: fc.nat(8),
    saved: fc.constantFrom(0, 0, 1, 2),
    isMade: fc.boolean(),
    lock: lockOf(lengths),
  })

/** A lock is known for ours only once Terraform has said something under it. */
const heardDeath = (lengths) =>
  death(lengths).map((one) => ({ ...one, after: Math.max(one.after, 1) }))

const kill = (most) =>
  fc.record({
    after: fc.integer({ min: 1, max: most }),
    withTerraform: fc.boolean(),
    isMade: fc.boolean(),
    lock: fc.option(lockOf([2000, 7000]), { nil: undefined, freq: 2 }),
  })

const resources = fc.array(
  resource(anyFault, { trigger: rarely(fc.constantFrom('BeforeCreate', 'AfterCreate')) }),
  { minLength: 1, maxLength: 4 },
)

const troubles = (lengths) =>
  fc.array(fc.option(fc.oneof(death(lengths), fault(['lock', 'outage'], lengths)), { freq: 3 }), {
    maxLength: 2,
  })

const cancellation = fc.record({
  kind: fc.constant('cancel'),
  call: fc.constantFrom('apply', 'apply', 'apply', 'plan', 'look', 'watch'),
  nth: fc.constantFrom(1, 1, 2),
})

const world = {
  resources,
  isOld: fc.constantFrom(false, false, false, true),
  isUnmarked: fc.constantFrom(false, false, true),
}

const attempt = {
  mishaps: fc.array(cancellation, { maxLength: 1 }),
  interruptAfter: fc.nat(3),
  budgetSeconds: fc.constant(30),
}

export const terraformDies = fc.record({
  ...world,
  ...attempt,
  backendFaults: fc
    .tuple(death([2000, 7000, FOR_EVER]), troubles([...BRIEF, FOR_EVER]))
    .map(([first, rest]) => [first, ...rest]),
})

const failedCall = fc.record({
  call: fc.constantFrom('lock', 'release', 'set', 'import', 'plan', 'pull', 'show', 'look'),
  nth: fc.integer({ min: 1, max: 3 }),
  kind: fc.constantFrom('fail', 'fail-late', 'cancel'),
  lasts: fc.boolean(),
})

/** The calls that are to put things in order fail too. */
export const repairFails = fc
  .tuple(terraformDies, fc.array(failedCall, { minLength: 1, maxLength: 2 }))
  .map(([scenario, mishaps]) => ({ ...scenario, mishaps }))

/** One death among creates, updates, replacements and deletes that would all have worked. */
export const terraformDiesOnce = fc
  .tuple(curableScenario, heardDeath([2000, 7000]))
  .map(([scenario, first]) => ({
    ...scenario,
    resources: scenario.resources.map((spec) => ({ ...spec, faults: [], isVolatile: false })),
    backendFaults: [first],
  }))

/** `share` is how far through its events the run is killed. The next process may be killed too. */
export const killed = fc.record({
  ...world,
  ...attempt,
  backendFaults: troubles([...BRIEF, FOR_EVER]),
  share: fc.integer({ min: 1, max: 100 }),
  kills: fc.array(kill(40), { minLength: 1, maxLength: 2 }),
})

const deploy = fc.record({
  kind: fc.constantFrom('update', 'replace', 'rebuild', 'destroy', 'elsewhere', 'elsewhere'),
  index: fc.nat(3),
})

const aTry = (more) =>
  fc.record({
    ...attempt,
    maxAttempts: fc.constantFrom(1, 1, 8),
    kills: fc.array(kill(30), { maxLength: 1 }),
    ...more,
  })

/** Each of the `tries` applies the same reviewed plan, perhaps after another `deploy`. */
export const rerun = fc.record({
  ...world,
  backendFaults: troubles(BRIEF),
  tries: fc
    .tuple(
      aTry({ deploy: rarely(deploy) }),
      fc.array(aTry({ deploy: fc.option(deploy, { nil: undefined, freq: 2 }) }), {
        minLength: 1,
        maxLength: 2,
      }),
    )
    .map(([first, rest]) => [first, ...rest]),
})

/** A first try that is cut short, in a world that has nothing else wrong with it. */
export const curableRerun = fc
  .tuple(curableScenario, aTry(), fc.array(heardDeath([2000]), { maxLength: 1 }))
  .map(([scenario, first, backendFaults]) => ({
    resources: scenario.resources.map((spec) => ({ ...spec, isVolatile: false })),
    backendFaults,
    tries: [first, { maxAttempts: 30, budgetSeconds: 600 }, {}],
  }))
