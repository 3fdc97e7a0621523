// `npm run samples` rewrites the job summaries that the manual quotes, from runs of dist/ in the lab.
import { spawnSync } from 'node:child_process'
import { escapeRegExp } from 'es-toolkit/string'
import { listSamples } from '../test/e2e/support/samples.js'
import { ROOT } from './setup.js'

const samples = listSamples()
const files = samples.map(({ file }) => file)
const names = samples.map(({ test }) => escapeRegExp(test)).join('|')
const env = { ...process.env, TF_RECOVER_WRITE_SAMPLES: '1' }
const args = ['run', '--silent', 'jest', '--', ...files, '--testNamePattern', names]

process.exitCode = spawnSync('npm', args, { cwd: ROOT, env, stdio: 'inherit' }).status ?? 1
