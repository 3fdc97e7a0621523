import { forStack, parseSettings } from '../../../src/settings/settings.js'

const parse = (adopt, tool = 'terragrunt') => parseSettings({ tool, adopt }, '/job')

test.each([
  ['prod/app:a.b', [{ pattern: 'a.b' }]],
  ['./prod/app/: a.b => arn:aws:x', [{ pattern: 'a.b', id: 'arn:aws:x' }]],
  ['prod/*:*', [{ pattern: '*' }]],
  ['a.b["x:y"]', [{ pattern: 'a.b["x:y"]' }]],
  ['a.b => arn:aws:x', [{ pattern: 'a.b', id: 'arn:aws:x' }]],
  ['prod:a.b', []],
  ['app:a.b', []],
  ['prod/app2:a.b', []],
])('the line %s is, for prod/app, %j', (line, expected) => {
  expect(forStack('prod/app', parse(line)).adopt).toEqual(expected)
})

test.each([
  [':a.b', 'terragrunt', 'does not start with a directory'],
  ['/live/app:a.b', 'terragrunt', 'does not start with a directory'],
  ['app:a.b', 'terraform', 'has only one stack'],
])('%s is refused with %s', (line, tool, why) => {
  expect(() => parse(line, tool)).toThrow(why)
})
