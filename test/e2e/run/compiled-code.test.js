// If this fails, the suite still passes but takes longer. See `LATE_FLAG` in test/lab/tune.js.
import { createStack } from '../../lab/index.js'

test("the lab's Node uses its saved code for the build, and for the core modules that it loads", async () => {
  const stack = createStack({ provider: null, files: { 'main.tf': '' } })
  const env = { NODE_DEBUG_NATIVE: 'COMPILE_CACHE,CODE_CACHE' }

  const { code, stderr } = await stack.action({ command: 'plan' }, { env })

  expect(code).toBe(0)
  expect(stderr).toMatch(/action\.js was accepted/)
  // Node loads its entry script before the snapshot has set the flag.
  expect(stderr.match(/.* (is|was) rejected/g)).toEqual([
    expect.stringContaining('run_main_module'),
  ])
})
