import { withPlacedAdvice } from '../../../src/record/place.js'
import { failedRun, refused } from '../report/records.js'

const HERE = { engine: 'terraform', directory: '.', workspace: 'default' }
const UNIT = { ...HERE, directory: 'live/app', stack: { name: 'app', isUnit: true } }

function placed(language, code, place) {
  const nextStep = { text: 'Run this.', snippet: { language, code } }
  return withPlacedAdvice(failedRun([refused('a.b', { nextStep })]), place).failures[0].nextStep
    .snippet.code
}

test.each([
  [HERE, 'terraform untaint a.b'],
  [
    { engine: 'tofu', directory: 'my infra', workspace: 'pr-7' },
    "TF_WORKSPACE=pr-7 tofu -chdir='my infra' untaint a.b",
  ],
  [UNIT, 'terragrunt run --working-dir live/app -- untaint a.b'],
])('a command says where it is to run: %j', (place, expected) => {
  expect(placed('sh', 'terraform untaint a.b', place)).toBe(expected)
})

test.each([
  ['keep: |\n  a.b', UNIT, 'keep: |\n  app:a.b'],
  ['unlock: "7"', UNIT, 'unlock: "7"'],
  ['replace: a.b', UNIT, 'working-directory: "live/app"\nreplace: a.b'],
  ['adopt: |\n  a.b', { ...HERE, stack: { name: '/copy/of/a/test' } }, 'adopt: |\n  a.b'],
])('the input %j names its unit, and no temporary copy', (code, place, expected) => {
  expect(placed('yaml', code, place)).toBe(expected)
})
