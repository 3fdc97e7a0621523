import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { createStack, tools, until } from '../../lab/index.js'

const SECRET = 'Zq-correct-horse'
/** Every encoding seems to be in it, which makes it the slowest text to search. */
const LINE = `12 34 56 78 %41 &amp; ${SECRET}`
const EVENT = JSON.stringify({ '@message': LINE, type: 'provision_progress' })

// Terraform takes minutes to pass on this much from a provisioner, so the wrapper lets one write
// straight to Terraform's own output, as descriptors 8 and 9.
const WRAPPER = `#!/bin/sh\nexec ${tools.terraform} "$@" 8>&1 9>&2\n`
const flood = (line) => `yes '${line}' | head -n 1000000`

const MAIN = `
  resource "terraform_data" "loud" {
    provisioner "local-exec" { command = "sh flood; touch printed; exec sleep 5" }
  }
  resource "terraform_data" "next" { depends_on = [terraform_data.loud] }`

const APPLY = { command: 'apply' }
const suite = (first = '') => ({ command: 'run', run: `${first}terraform apply -auto-approve` })

test.each([
  ["a provisioner's lines", `${flood(EVENT)} >&8`, APPLY],
  ['lines on standard error', `${flood(LINE)} >&9`, APPLY],
  ['one giant line', `(${flood(LINE)} | tr '\\n' ' '; echo) >&8`, APPLY],
  ["a provisioner's lines in a suite", `${flood(EVENT)} >&8`, suite()],
  ["a suite's own lines", 'true', suite(`yes '${LINE}' & `)],
])('a cancellation is served after a flood of %s', async (_, script, inputs) => {
  const stack = createStack({
    provider: null,
    env: { API_TOKEN: SECRET },
    files: { 'main.tf': MAIN, wrapper: WRAPPER, flood: script },
  })

  const running = stack.action({ ...inputs, tool: 'stack/wrapper' })
  await until(() => existsSync(join(stack.dir, 'printed')))
  const result = await running.cancel()

  expect(result.signal).toBeNull()
  expect(result.report.stop.kind).toBe('cancelled')
  expect(await stack.state()).toEqual(['terraform_data.loud'])
  expect(result.log.includes(SECRET)).toBe(false)
  if (script !== 'true') expect(/The run is stopping, so .* dropped/.test(result.log)).toBe(true)
})
