// Random scenarios for the simulator.
import fc from 'fast-check'

const UNRECORDED = ['lost-reply', 'forgotten']
const CURABLE = ['reset', 'throttled', 'tainted', 'slow', 'echo', ...UNRECORDED]
export const BRIEF = [0, 2000, 7000]
export const FOR_EVER = 1e9

const CALLS = [
  ...['init', 'plan', 'apply', 'show', 'render', 'schemas', 'version', 'output'],
  ...['pull', 'push', 'import', 'rm', 'taint', 'untaint', 'set', 'lock'],
  ...['look', 'look', 'look', 'watch'],
]

export const rarely = (arbitrary) =>
  fc.oneof({ weight: 7, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary })

export const fault = (kinds, lengths) =>
  fc.record({ kind: fc.constantFrom(...kinds), ms: fc.constantFrom(...lengths) })

export const resource = (faults, more = {}) =>
  fc
    .record({
      action: fc.constantFrom('create', 'create', 'update', 'replace', 'delete', 'no-op', 'absent'),
      faults: fc.array(faults, { maxLength: 2 }),
      stranger: fc.constantFrom(false, false, false, true),
      isListed: fc.constantFrom(false, false, true),
      isVolatile: fc.boolean(),
      after: fc.option(fc.nat(2), { nil: undefined, freq: 2 }),
      ...more,
    })
    // Like a `timestamp()` trigger: every plan replaces it.
    .map((spec) => ({ ...spec, isVolatile: spec.isVolatile && spec.action === 'replace' }))

const backendFaults = (lengths) =>
  fc.array(fc.option(fault(['lock', 'outage'], lengths), { freq: 2 }), { maxLength: 3 })

const event = fc.record({
  kind: fc.constantFrom('edit', 'revert', 'remove', 'drift', 'vanish', 'takeover'),
  index: fc.nat(3),
  afterApply: fc.constantFrom(1, 1, 2, 3),
  delayMs: fc.constantFrom(0, 0, 300, 4000),
})

export const anyFault = fc.oneof(
  { weight: 12, arbitrary: fault(CURABLE, BRIEF) },
  { weight: 1, arbitrary: fault([...CURABLE, 'permanent', 'unknown'], [FOR_EVER]) },
)

const MISHAPS = ['fail', 'fail-late', 'hang', 'cancel']

const mishap = fc
  .tuple(
    fc.oneof(
      fc.record({ call: fc.constantFrom(...CALLS), nth: fc.integer({ min: 1, max: 3 }) }),
      fc.record({ nth: fc.integer({ min: 1, max: 24 }) }),
    ),
    fc.record({ kind: fc.constantFrom(...MISHAPS), lasts: fc.boolean() }),
  )
  .map(([when, what]) => ({ ...when, ...what }))

const anyResource = resource(anyFault, {
  trigger: rarely(fc.constantFrom('BeforeCreate', 'AfterCreate')),
  isBroken: rarely(fc.boolean()),
})

export const anyScenario = fc.record({
  resources: fc.array(anyResource, { minLength: 1, maxLength: 4 }),
  backendFaults: backendFaults([...BRIEF, ...BRIEF, FOR_EVER]),
  events: fc.array(event, { maxLength: 2 }),
  mishaps: fc.array(mishap, { maxLength: 3 }),
  interruptAfter: fc.nat(3),
  novelty: rarely(fc.constantFrom(1, 2)),
  // An engine that cannot preview an import.
  isOld: fc.constantFrom(false, false, false, true),
  maxAttempts: fc.constantFrom(1, 2, 3, 8, 8, 8),
  budgetSeconds: fc.constantFrom(5, 30, 30),
})

/** Faults that pass, in a world where nothing else happens, with attempts and time to spare. */
export const curableScenario = fc
  .record({
    resources: fc.array(resource(fault(CURABLE, BRIEF)), { minLength: 1, maxLength: 4 }),
    backendFaults: backendFaults(BRIEF),
  })
  .map(({ resources, backendFaults }) => ({
    resources: resources.map((spec) => ({
      ...spec,
      isListed: spec.isListed || spec.stranger,
      // An import that the plan would replace is refused.
      faults: spec.faults.filter(({ kind }) => !spec.isVolatile || !UNRECORDED.includes(kind)),
      // A plan cannot leave out what its targets depend on, so that would stop the run.
      after: resources[spec.after]?.isVolatile ? undefined : spec.after,
    })),
    backendFaults,
    maxAttempts: 30,
    budgetSeconds: 600,
  }))

/** A scenario with each mishap in turn at each of its `count` calls. */
export function* withEachMishap(scenario, count) {
  for (let nth = 1; nth <= count; nth++) {
    for (const kind of MISHAPS) {
      for (const lasts of [false, true]) yield { ...scenario, mishaps: [{ nth, kind, lasts }] }
    }
  }
}
