import { createdAtOf } from '../../../../../src/platforms/cloud/status/created-at.js'

const SECOND = Date.UTC(2026, 2, 14, 9, 26, 53)
const span = (from, to) => ({ earliest: SECOND + from, latest: SECOND + to })
const TIME = '2026-03-14T09:26:53Z'
const of = (values, type = 'acme_kiln') => createdAtOf(type, values, () => true)

test.each([
  [TIME, span(0, 999)],
  ['2026-03-14T09:26:53.5Z', span(500, 599)],
  ['2026-03-14T09:26:53.589Z', span(589, 589)],
  ['2026-03-14T09:26:53.589793238Z', span(589, 589)],
  ['2026-03-14T02:26:53.589-07:00', span(589, 589)],
  ['2026-03-14T09:26:53.589+0000', span(589, 589)],
  ['2026-03-14 09:26:53 +0000 UTC', span(0, 999)],
  ['2026-03-14 14:56:53.58 +0530 IST', span(580, 589)],
  ['2026-03-14 06:26:53 -0300 -03', span(0, 999)],
  [SECOND + 589, span(589, 589)],
  [String(SECOND + 589), span(589, 589)],
  [SECOND / 1000, span(0, 999)],
  [SECOND / 1000 + 0.5, span(500, 599)],
])('%j is as precise as it is written', (value, expected) => {
  expect(of({ created_at: value })).toEqual(expected)
})

test.each([
  '2026-03-14T09:26:53',
  '2026-03-14 09:26:53',
  '2026-03-14 09:26:53 CST',
  '2026-03-14',
  '2026-02-30T09:26:53Z',
  '2026-13-14T09:26:53Z',
  '0001-01-01T00:00:00Z',
  '1970-01-01 00:00:00 +0000 UTC',
  '20260314092653',
  '',
  0,
  true,
  null,
])('%j is no time', (value) => {
  expect(of({ created_at: value })).toBeUndefined()
})

test.each([
  'creation_time',
  'create_date',
  'creation_timestamp',
  'create_time',
  'created_date',
  'date_created',
  'time_created',
])('%s is a creation time', (attribute) => {
  expect(of({ [attribute]: TIME })).toEqual(span(0, 999))
})

test.each([
  'last_modified',
  'last_modified_time',
  'updated_at',
  'update_time',
  'launch_time',
  'revision_create_time',
  'snapshot_creation_timestamp',
])('%s is not', (attribute) => {
  expect(of({ [attribute]: TIME })).toBeUndefined()
})

test('a time that the configuration sets is not', () => {
  expect(createdAtOf('acme_kiln', { created_at: TIME }, () => false)).toBeUndefined()
})

test("an attachment's time may be that of what it attaches", () => {
  expect(of({ created_at: TIME }, 'ibm_is_subnet_public_gateway_attachment')).toBeUndefined()
})

test('two times count only if they agree', () => {
  expect(of({ created_at: TIME, create_time: SECOND + 589 })).toEqual(span(589, 589))
  expect(of({ created_at: TIME, create_time: SECOND + 5000 })).toBeUndefined()
})
