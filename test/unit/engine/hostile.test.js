import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

const SCRIPT = join(import.meta.dirname, '../../../scripts/hostile.js')

// It runs a bundle of the source, which is several times as fast as jest's modules.
const { stdout, stderr } = spawnSync(process.execPath, [SCRIPT, '--json', '--cases=1200'], {
  encoding: 'utf8',
})
if (!stdout) throw new Error(stderr)
const { pinned, found, recoveries } = JSON.parse(stdout)

test.each(Object.entries(pinned))('no harm is done when %s', (_, breaches) => {
  expect(breaches).toEqual([])
})

test('a hostile cloud brings about no harm, no false green, no lost object and no needless stop', () => {
  expect(found).toEqual([])
})

test.each([
  ...['repeat', 'await', 'import', 'untaint', 'replace', 'push', 'put-off', 'listed', 'unlisted'],
  ...['await-by-answer', 'await-by-listing', 'import-by-poll', 'finish-by-update', 'in-play'],
])('some of its cases are recovered by: %s', (recovery) =>
  expect(recoveries[recovery]).toBeGreaterThan(0),
)
