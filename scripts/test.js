// `npm test` sets up, checks and tests everything. `npm test -- ARGS` gives ARGS to jest, and skips
// the checks.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { installLab, installPackages, ROOT } from './setup.js'

const CHECKS = ['lint', 'typecheck', 'check:dist', 'check:generated']
const OPTIMIZE_LATER = new URL('../test/lab/optimize-later.js', import.meta.url)
const FOR_SPEED = `--max-semi-space-size=64 --import=${OPTIMIZE_LATER}`

/** Runs an npm script with its output held back, to be shown only if it fails. */
async function check(script) {
  const env = { ...process.env, NODE_OPTIONS: `${FOR_SPEED} ${process.env.NODE_OPTIONS ?? ''}` }
  const child = spawn('npm', ['run', '--silent', script], { cwd: ROOT, env, stdio: 'pipe' })
  let output = ''
  child.stdin.end()
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk) => (output += chunk))
  }
  const [code] = await once(child, 'close')
  console.error(code === 0 ? `PASS npm run ${script}` : `FAIL npm run ${script}\n${output}`)
  return code === 0
}

async function failingOf(scripts) {
  const failed = []
  for (const script of scripts) if (!(await check(script))) failed.push(script)
  return failed
}

async function jest(args) {
  const options = { cwd: ROOT, stdio: 'inherit' }
  const [code] = await once(
    spawn('npm', ['run', '--silent', 'jest', '--', ...args], options),
    'close',
  )
  return code === 0
}

const args = process.argv.slice(2)
installPackages()

// With arguments, jest installs the lab itself if any of the selected tests needs it.
const checks = args.length === 0 ? CHECKS : []
// One at a time and beside the tests, the checks take up the time in which those wait.
const failing = failingOf(checks)
if (args.length === 0) await installLab()
const [hasPassed, failed] = await Promise.all([jest(args), failing])
// Their output is far above by now.
for (const script of failed) console.error(`FAIL npm run ${script}`)
process.exitCode = hasPassed && failed.length === 0 ? 0 : 1
