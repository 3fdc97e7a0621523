import { createClassifier, isProvisionerError } from '../../../src/diagnose/classify.js'
import { acceptable, CASES, error } from './support/cases.js'

const classify = createClassifier()
const classOf = (summary, circumstances) => classify(error(summary), circumstances).class

describe('model-labelled failures', () => {
  test.each(CASES.map((labelled) => [labelled.id, labelled]))(
    '%s gets a class that its label allows',
    (_, labelled) => {
      const wrong = labelled.errors
        .map((each) => classify({ severity: 'error', ...each }))
        .filter((diagnosis) => !acceptable(labelled).includes(diagnosis.class))
      expect(wrong).toEqual([])
    },
  )

  test('each has an id of its own, which starts with its provider, and a known set', () => {
    const ids = CASES.map(({ id }) => id)
    expect(ids).toEqual([...new Set(ids)])
    for (const { id, provider, set } of CASES) {
      expect(id).toMatch(new RegExp(`^${provider}(-[a-z0-9]+)+$`))
      expect(['development', 'reported', 'blind']).toContain(set)
    }
  })
})

describe('names', () => {
  const names = ['throttling-test', 'Throttling', 'AccessDenied', 'timed-out', 'EOF', 'timeout']
  const frames = [
    (name) => `creating SQS Queue (${name}): it went sideways`,
    (name) => `widget "${name}" went sideways`,
    (name) => `creating SQL Server '${name}': it went sideways`,
    (name) => `Put https://api.example.com/${name}/503: it went sideways`,
    (name) => `updating team-${name}: it went sideways`,
  ]

  test.each(names)('an object called %s does not decide the class', (name) => {
    expect(frames.map((frame) => classOf(frame(name)))).toEqual(frames.map(() => 'unknown'))
  })

  test('a name of several words does not either', () => {
    expect(classOf('creating Metric Alarm (Too many requests): it went sideways')).toBe('unknown')
    expect(classOf('monitor "connection refused" went sideways')).toBe('unknown')
  })

  test('a hopeless-sounding name does not hide a blip', () => {
    expect(classOf('reading role "forbidden": read: connection reset by peer')).toBe('transient')
  })

  test('a number that is not a status is not read as one', () => {
    expect(classOf('port 503 and size: 429 went sideways')).toBe('unknown')
  })
})

describe('several errors in one diagnostic', () => {
  const list = (...items) => `${items.length} errors occurred:\n\t* ${items.join('\n\t* ')}`
  const blip = 'read: connection reset by peer'

  test.each([
    [list(blip, 'AccessDenied: no'), 'permanent'],
    [list('object is being deleted: pods "a" already exists', 'bad value: invalid'), 'permanent'],
    [list(blip, 'it went sideways'), 'unknown'],
    [list(blip, 'secrets "a" already exists'), 'already-exists'],
    [list(blip, 'etcdserver: leader changed'), 'transient'],
    ['Throttling: Rate exceeded\nAccessDenied: no', 'permanent'],
    [`cannot patch "a": ${blip} && cannot patch "b": field is immutable`, 'permanent'],
  ])('the gravest decides: %j', (summary, expected) => {
    expect(classOf(summary)).toBe(expected)
  })
})

describe('circumstances', () => {
  test('a conflict just after the same address was destroyed is a pending deletion', () => {
    const conflict = 'secrets "a" already exists'
    expect(classOf(conflict)).toBe('already-exists')
    expect(classOf(conflict, { justDestroyed: true })).toBe('pending-deletion')
  })

  test("a name that is someone else's stays hopeless after a destroy", () => {
    expect(classOf('BucketAlreadyExists: taken', { justDestroyed: true })).toBe('permanent')
  })

  test.each([
    'no matches for kind "Gate" in version "example.com/v1"',
    'API did not recognize GroupVersionKind from manifest (CRD may not be installed)',
  ])('a missing CRD is worth waiting for only during apply: %s', (summary) => {
    expect(classOf(summary, { phase: 'plan' })).toBe('permanent')
    expect(classOf(summary, { phase: 'apply' })).toBe('not-ready')
  })

  test('an API that is off is worth waiting for only during apply, which may have enabled it', () => {
    const summary =
      'Error 403: API has not been used in project 1. If you enabled this API recently, wait a few minutes'
    expect(classOf(summary, { phase: 'plan' })).toBe('permanent')
    expect(classOf(summary, { phase: 'apply' })).toBe('not-ready')
  })
})

test.each([
  ['dial tcp 127.0.0.1:80: connect: connection refused', 'permanent'],
  ['dial tcp [::1]:8080: connect: connection refused', 'permanent'],
  ['The connection to the server localhost:8080 was refused', 'permanent'],
  ['dial tcp 127.0.0.1:8001: connect: connection refused', 'transient'],
  ['dial tcp 127.0.0.1:40080: connect: connection refused', 'transient'],
  ['dial tcp 203.0.113.5:80: connect: connection refused', 'transient'],
  ['Post "https://127.0.0.1:41873/api/v1/namespaces": unexpected EOF', 'transient'],
  ['Post "https://127.0.0.1:41873/api/v1/namespaces": context deadline exceeded', 'transient'],
  ['the server was unable to return a response in the time allotted', 'transient'],
  ['an error on the server ("gateway timeout") has prevented the request', 'transient'],
])('%s is %s', (summary, expected) => {
  expect(classOf(summary)).toBe(expected)
})

test.each([
  'context deadline exceeded',
  'Operation timed out',
  'Waiting for rollout to start',
  'Waiting for rollout to finish: 1 old replicas are pending termination...',
  'waiting for rollout to finish: 3 pods desired; 0 pods ready',
  'Waiting for 2 replicas of "web" to be scheduled (0)',
  'StatefulSet ops/db is not finished rolling out',
  'job: ops/migrate is not in complete state',
  'Load Balancer is not ready yet',
  'Deployment (ops/web) still exists',
  'Ingress (ops/web) still exists',
  'Service (web) still exists',
  'Job migrate still exists',
  'Pod web still exists (Running)',
  'storage class (fast) still exists',
  'Timed out when waiting for resource "ops/gate" to be deleted',
  "timeout while waiting for resource to be gone (last state: 'Terminating', timeout: 5m0s)",
])("the Kubernetes provider's %j is a wait timeout", (summary) => {
  expect(classOf(summary)).toBe('wait-timeout')
})

test.each([
  ['execution halted', '', 'terraform-interrupted'],
  [
    'Request cancelled',
    'The plugin6.(*GRPCProvider).Apply request was cancelled.',
    'terraform-interrupted',
  ],
  ['Operation canceled', '', 'terraform-interrupted'],
  ['Get "https://k.example.com/api": context canceled', '', 'terraform-interrupted'],
  ['Plugin error', 'rpc error: code = Unavailable desc = EOF', 'terraform-provider-crash'],
  ['installation failed', 'cannot reuse a name that is still in use', 'helm-name-in-use'],
  ['Failed to save state', 'Error saving state: context canceled', 'state-unsaved'],
  ['Error acquiring the state lock', 'the state is already locked by another', 'state-lock-held'],
])('%s is named by the rule that the engine looks for', (summary, detail, rule) => {
  expect(classify(error(summary, detail)).rule).toBe(rule)
})

describe('a provisioner', () => {
  const failed = (command, output) =>
    error(
      'local-exec provisioner error',
      `Error running command '${command}': exit status 1. Output: ${output}`,
    )

  test('is judged by what its command printed, not by the command', () => {
    expect(classify(failed('true', 'connection reset by peer')).class).toBe('transient')
    expect(classify(failed('echo connection reset by peer', 'oh')).rule).toBe(
      'terraform-provisioner',
    )
  })

  const REFUSED = 'dial tcp 10.0.0.1:5432: connect: connection refused'

  test.each([
    [
      `${REFUSED}\ndb is up\nINSERT 0 1\n./seed.sh: 9: Syntax error: "fi" unexpected\n`,
      'permanent',
    ],
    [`${REFUSED}\ndb is up\n`, 'permanent'],
    [`429 Too Many Requests\rdone\r\n`, 'permanent'],
    [`AccessDenied, so trying the mirror\n${REFUSED}\n\n`, 'transient'],
    [`starting\n${REFUSED}\n\tIs the server running?\n`, 'transient'],
  ])('is classed by how it ended: %j', (output, expected) => {
    expect(classify(failed('./seed.sh', output)).class).toBe(expected)
  })

  test('can be told from other errors, in every version', () => {
    expect(isProvisionerError(failed('true', ''))).toBe(true)
    expect(isProvisionerError(error("Error running command 'x': exit status 1"))).toBe(true)
    expect(isProvisionerError(error('creating provisioner error page'))).toBe(false)
  })
})

test('a word that a terminal wrapped is still read', () => {
  expect(classOf('reading zone: RequestLimitEx\nceeded')).toBe('throttled')
})

test('the end of a very long message still counts', () => {
  expect(classOf(`${'padding '.repeat(100_000)}AccessDenied: no`)).toBe('permanent')
})

test('rejoining wrapped lines does not hide the words that rule a retry out', () => {
  const summary = 'Internal Server Error: this tier is not\nsupported'

  expect(createClassifier()({ severity: 'error', summary, detail: '' }).class).not.toBe('transient')
})
