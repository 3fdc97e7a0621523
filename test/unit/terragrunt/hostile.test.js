import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

const SCRIPT = join(import.meta.dirname, '../../../scripts/hostile.js')

const args = [SCRIPT, '--terragrunt', '--json', '--cases=200']
const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
if (!stdout) throw new Error(stderr)
const { pinned, found, recoveries } = JSON.parse(stdout)

test("a unit's retries, ignored errors and later stages do no harm in a hostile cloud", () => {
  expect([...found, ...Object.entries(pinned).filter(([, breaches]) => breaches[0])]).toEqual([])
})

test.each(['later-stage', 'unit-retry', 'unit-ignored'])('some cases end by: %s', (recovery) => {
  expect(recoveries[recovery]).toBeGreaterThan(0)
})
