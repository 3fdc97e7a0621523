import fs from 'node:fs'
import { join } from 'node:path'
import { createScriptedStack, createStack } from '../../lab/index.js'

export const FLAKE = 'read tcp 10.0.0.1:443: read: connection reset by peer'

export const thing = (name, more = '') =>
  `resource "lab_thing" "${name}" {\n  name = "${name}"\n  ${more}\n}\n`

/** A scripted stack that also has `suite(script, inputs)` and `read(file)`. */
export async function createSuite(options) {
  return withSuite(await createScriptedStack(options))
}

/** The same, with no provider. */
export const plainSuite = (options) => withSuite(createStack({ provider: null, ...options }))

export function withSuite(stack) {
  return Object.assign(stack, {
    // The pauses are a share of this.
    suite: (run, inputs, options) =>
      stack.action({ command: 'run', run, 'recovery-timeout': '10s', ...inputs }, options),
    read: (file) => fs.readFileSync(join(stack.dir, file), 'utf8'),
  })
}

/** A provisioner that fails the first time that it runs in a directory. */
export const FLAKY_ONCE = `provisioner "local-exec" {
  command = "test -f once || { touch once; echo '${FLAKE}'; exit 1; }"
}`

/** The events of a `-json` stream. */
export const eventsIn = (text) => text.trim().split('\n').map(JSON.parse)

/** A script for the stand-in provider whose write is refused the first time for each of `names`. */
export const refusedOnce =
  (...names) =>
  ({ name }, { attempt }) => {
    if (names.includes(name) && attempt === 1) throw new Error('503 Service Unavailable')
  }
