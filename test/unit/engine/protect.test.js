import { protectionBy } from '../../../src/engine/run/plan/protect.js'

const protects = (pattern, address) => protectionBy([{ pattern }])(address).length > 0
import { parseKeepEntry } from '../../../src/settings/adopt.js'

const DEEP = 'module.env["prod"].module.db[0].aws_db_instance.main["a.b"]'

test.each([
  ['*.aws_s3_bucket.*', 'aws_s3_bucket.logs'],
  ['*.aws_s3_bucket.*', 'module.m.aws_s3_bucket.logs[0]'],
  ['a.b[ "\\u0078" ]', 'a.b["x"]'],
  ['a.b["x\\"y"]', 'a.b["x\\"y"]'],
  ['module.env', DEEP],
  ['module.env[*]', DEEP],
  ['module.env["pr*"]', DEEP],
  ['*.module.db', DEEP],
  ['*.main', DEEP],
  ['module.env.module.db.aws_db_instance.main', DEEP],
  ['module.env["prod"].module.db.aws_db_instance.*', DEEP],
  ['module.env.module.db[0].aws_db_instance.main["a.b"]', DEEP],
])('%s protects %s', (pattern, address) => {
  expect(protects(pattern, address)).toBe(true)
})

test.each([
  ['a.b', 'a.bc'],
  ['a.b', 'module.m.a.b'],
  ['a.b[0]', 'a.b[1]'],
  ['a.b[0]', 'a.b["0"]'],
  ['*.aws_s3_bucket.*', 'aws_s3_bucket_policy.logs'],
  ['module.en', DEEP],
  ['module.db', DEEP],
  ['module.env["dev"]', DEEP],
  ['module.env["dev"].*', DEEP],
  ['module.env.aws_db_instance.main', DEEP],
])('%s does not protect %s', (pattern, address) => {
  expect(protects(pattern, address)).toBe(false)
})

test.each(['"*.a.b"', "'a.*'"])('%s is turned away, since it would protect nothing', (line) => {
  expect(() => parseKeepEntry(line)).toThrow('without quotes')
})

test('every entry that covers an address is found, and no other', () => {
  const entries = ['module.db', 'a.other', '*.a.b', 'module.web.*'].map((pattern) => ({ pattern }))

  expect(protectionBy(entries)('module.db["x"].a.b[0]')).toEqual([entries[0], entries[2]])
})
