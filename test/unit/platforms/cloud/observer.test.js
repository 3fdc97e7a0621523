import { CloudObserver } from '../../../../src/platforms/cloud/observer.js'
import { Records } from '../../../../src/platforms/records/records.js'

const TYPE = 'aws_eks_cluster'
const CREATED = '2026-01-02T03:04:05Z'
const PLANNED = { name: 'main', region: 'eu-west-1', version: '1.31' }
const LIVE = { ...PLANNED, id: 'main', status: 'ACTIVE', created_at: CREATED }
const NAMES = { name: { platform: 'cloud', kind: TYPE, name: 'main' }, label: `${TYPE} main` }
const isComputed = (name) => ['status', 'created_at'].includes(name)

/** Returns a function that shows it one more reading. */
function observer(subject, { matches = true, previews = [] } = {}) {
  const one = new CloudObserver(
    { type: TYPE, values: PLANNED, ...subject },
    NAMES,
    undefined,
    new Records().of(subject.type ?? TYPE),
  )
  return (changed) => {
    const values = { ...LIVE, ...changed }
    const preview = async () => (previews.push(values.status), { change: {}, matches })
    return one.observationOf({ kind: 'found', values, preview }, isComputed)
  }
}

test.each([
  ['ACTIVE', { kind: 'present', object: { readiness: 'ready', unusable: undefined } }],
  ['CREATING', { kind: 'present', object: { readiness: 'pending', unusable: undefined } }],
  ['FAILED', { object: { readiness: 'failed', unusable: { reason: 'its status is "FAILED"' } } }],
  ['DELETING', { kind: 'deleting', label: NAMES.label }],
])('reads the status %s', async (status, observation) => {
  expect(await observer({ recorded: 'new' })({ status })).toMatchObject(observation)
})

const create = (from, to) => [
  { started: Date.parse(CREATED) + from, ended: Date.parse(CREATED) + to },
]

test.each([
  ['that a failed create put in state', 'new', [], true, 'this-run'],
  ['that was in state before', 'old', create(-2000, 2000), true, 'unknown'],
  ['createdAt during an unanswered create', 'absent', create(-2000, 2000), true, 'this-run'],
  ['createdAt then, but unlike the configuration', 'absent', create(-2000, 2000), false, 'unknown'],
  ['createdAt before that create', 'absent', create(1000, 2000), true, 'unknown'],
  ['createdAt after that create', 'absent', create(-2000, -1), true, 'unknown'],
  ['whose create was answered', 'absent', [], true, 'unknown'],
])('the origin of an object %s', async (_, recorded, unanswered, matches, origin) => {
  expect((await observer({ recorded, unanswered }, { matches })()).object.origin).toBe(origin)
})

test('an object with no creation time is not taken for that of an unanswered create', async () => {
  const see = observer({ recorded: 'absent', unanswered: create(-2000, 2000) })
  expect((await see({ created_at: null })).object.origin).toBe('unknown')
})

test.each([{ region: 'us-east-1' }, { name: 'other' }])(
  'an import that finds %j has found another object',
  async (changed) => {
    expect(await observer({ recorded: 'absent' })(changed)).toMatchObject({
      kind: 'unknown',
      isOfAnother: true,
      reason: expect.stringContaining(Object.keys(changed)[0]),
    })
  },
)

test('an object that is made anew under the same ID is another', async () => {
  const see = observer({ recorded: 'new' })
  const uidOf = async (changed) => (await see(changed)).object.uid
  const first = await uidOf({ status: 'CREATING' })

  expect(await uidOf()).toBe(first)
  expect(await uidOf({ created_at: '2026-01-02T03:09:00Z' })).not.toBe(first)
})

test('notices an edit to an argument that the create had set', async () => {
  const see = observer({ recorded: 'new' })
  await see({ status: 'CREATING' })

  expect((await see()).object.matchesConfiguration).toBe(true)
  expect((await see({ version: '1.32' })).object.matchesConfiguration).toBe(false)
})

test('previews an object when it is first seen, and not again while it is pending', async () => {
  const previews = []
  const see = observer({ recorded: 'absent' }, { previews })
  for (const status of ['CREATING', 'CREATING', 'CREATING', 'ACTIVE']) await see({ status })

  expect(previews).toEqual(['CREATING', 'ACTIVE'])
})

describe('where the schema has no status', () => {
  const status = (meaning) => ({ attribute: 'state', value: meaning.toUpperCase(), meaning })
  function seeing(recorded, record = {}) {
    const one = new CloudObserver({ type: 'google_thing', values: {}, recorded }, NAMES, {}, record)
    return async (answer) => {
      const reading = { kind: 'found', values: {}, answer, preview: async () => undefined }
      return (await one.observationOf(reading, isComputed)).object
    }
  }

  test('takes the API’s answer', async () => {
    const createdAt = { earliest: 1, latest: 1 }
    expect(
      await seeing('new')({ status: status('failed'), reason: 'Full', createdAt }),
    ).toMatchObject({
      createdAt,
      readiness: 'failed',
      unusable: { reason: 'its state is "FAILED" (Full)' },
    })
  })

  test('says that there is none only if that answer was read', async () => {
    expect((await seeing('absent')({ hasNoStatus: true })).hasNoStatus).toBe(true)
    expect((await seeing('absent')(undefined)).hasNoStatus).toBeFalsy()
  })

  test.each(['isStatusGiven', 'isStatusMisleading'])(
    'leaves it out if a record %s',
    async (flag) => {
      const see = seeing('new', { [flag]: true })
      expect((await see({ status: status('ready') })).readiness).toBeUndefined()
    },
  )

  test('takes an update for done only by a status that shows updates', async () => {
    const see = seeing('old')
    const ready = { status: status('ready'), showsUpdates: false }

    expect((await see(ready)).readiness).toBeUndefined()
    expect((await seeing('old')({ ...ready, showsUpdates: true })).readiness).toBe('ready')
    await see({ status: status('pending') })
    expect((await see(ready)).readiness).toBe('ready')
  })
})
