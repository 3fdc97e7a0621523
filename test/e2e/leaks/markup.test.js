import { micromark } from 'micromark'
import { createScriptedStack } from '../../lab/index.js'
import { expectFailed } from '../support/results.js'

test('names and messages stay text, and a flood of them keeps to the limits', async () => {
  const attack =
    '\n::error::injected\r::set-output name=x::y ##[error]injected <img src=x> `a` | @octocat'
  const script = {
    create: ({ name }) => {
      throw new Error(`${name}${attack}${' padding'.repeat(4000)}`)
    },
  }
  const main = `resource "lab_thing" "it" {
    for_each = toset([for i in range(60) : "\${i} ##[warning]key <b>|\`"])
    name     = each.key
  }`
  const stack = await createScriptedStack({ script, files: { 'main.tf': main } })

  const result = await stack.action({ command: 'apply' })

  expectFailed(result, 'unknown')
  expect(result.report.failures).toHaveLength(60)
  expect(result.annotations).toHaveLength(10)
  expect(result.annotations.every(({ level, title }) => level === 'error' && title)).toBe(true)
  expect(result.outputs.x).toBeUndefined()
  expect(Buffer.byteLength(result.summary)).toBeLessThanOrEqual(1024 * 1024)
  expect(micromark(result.summary, { allowDangerousHtml: true })).not.toMatch(/<img|<b>\|/)
})
