// Starts the built action as GitHub's runner would, and the built CLI as a shell would.
import fs from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parse } from 'yaml'
import { temporaryFolder } from './cleanup.js'
import { familyOf, killSurvivors } from './kill.js'
import { launch } from './process.js'
import { ACTION_NODE } from './tools.js'
import { readEntries, readLog } from './workflow-commands.js'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const DIST = resolve(ROOT, process.env.TF_RECOVER_DIST || 'dist')

const readIfThere = (path) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : undefined)
const parseIfThere = (json) => (json ? JSON.parse(json) : undefined)

/**
 * The result also has `post()`, which does what the runner does next: it runs the post step, and then
 * ends the `orphans` that the job has left. `postBeside()` starts the post step while the main one
 * still runs, as after a cancellation in a container job.
 */
export function runAction(stack, inputs, options = {}) {
  let family = []
  const post = (state) => {
    const env = { ...options.env }
    for (const [name, value] of Object.entries(state)) env[`STATE_${name}`] = value
    return runStep(stack, inputs, { ...options, env }, join(DIST, 'post.js'), (ended) => {
      const orphans = killSurvivors(family).map(({ command }) => command)
      return { ...ended, orphans }
    })
  }
  const running = runStep(stack, inputs, options, join(DIST, 'action.js'), (result, state) => ({
    ...result,
    post: () => post(state),
  }))
  running.postBeside = () => post(running.savedState())
  const signal = running.child.kill
  running.child.kill = (name) => {
    family = [...family, ...familyOf([running.child.pid])]
    return signal(name)
  }
  return running
}

function runStep(
  { workspace, tmp, env: stackEnv, expectFile },
  inputs,
  { env, node },
  file,
  finish,
) {
  const folder = temporaryFolder()
  const files = {}
  for (const name of ['OUTPUT', 'STEP_SUMMARY', 'ENV', 'PATH', 'STATE', 'EVENT_PATH']) {
    files[`GITHUB_${name}`] = join(folder, name)
    fs.writeFileSync(join(folder, name), name === 'EVENT_PATH' ? '{}' : '')
  }
  const savedState = () => readEntries(readIfThere(files.GITHUB_STATE) ?? '')
  const running = launch(node ?? ACTION_NODE, [file], {
    cwd: workspace,
    env: { ...jobVariables(workspace, tmp), ...files, ...stackEnv, ...asVariables(inputs), ...env },
    finish(result) {
      const outputs = readEntries(readIfThere(files.GITHUB_OUTPUT) ?? '')
      const reportFile = outputs['report-file']
      for (const name of ['summary-file', 'report-file']) {
        if (outputs[name]) expectFile(resolve(workspace, outputs[name]))
      }
      const ended = {
        ...result,
        ...readLog(result.log),
        outputs,
        recoveries: parseIfThere(outputs.recoveries),
        summary: readIfThere(files.GITHUB_STEP_SUMMARY),
        report: parseIfThere(reportFile && readIfThere(resolve(workspace, reportFile))),
      }
      return finish(ended, savedState())
    },
  })
  return Object.assign(running, { savedState })
}

export function runCli({ dir, env: stackEnv }, args, { env, input, node } = {}) {
  const options = { cwd: dir, env: { ...stackEnv, ...env }, input }
  return launch(node ?? process.execPath, [join(DIST, 'cli.js'), ...args], options)
}

function jobVariables(workspace, tmp) {
  return {
    CI: 'true',
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: workspace,
    GITHUB_REPOSITORY: 'example/infrastructure',
    GITHUB_EVENT_NAME: 'push',
    GITHUB_REF: 'refs/heads/main',
    GITHUB_SHA: '0123456789abcdef0123456789abcdef01234567',
    GITHUB_WORKFLOW: 'Deploy',
    GITHUB_JOB: 'deploy',
    GITHUB_RUN_ID: '1',
    GITHUB_RUN_NUMBER: '1',
    GITHUB_RUN_ATTEMPT: '1',
    GITHUB_SERVER_URL: 'https://github.example',
    // Nothing can listen on port 0, so a test that has set up no API reaches none.
    GITHUB_API_URL: 'http://127.0.0.1:0',
    RUNNER_OS: process.platform === 'darwin' ? 'macOS' : 'Linux',
    RUNNER_TEMP: tmp,
  }
}

let declared

/** The runner sets every declared input: to the given value, to its default, or to nothing. */
function asVariables(inputs) {
  declared ??= parse(readIfThere(join(ROOT, 'action.yml')) ?? '')?.inputs ?? {}
  const names = new Set([...Object.keys(declared), ...Object.keys(inputs)])
  const defaultOf = (name) => String(declared[name]?.default ?? '').replace(/\$\{\{.*?\}\}/g, '')
  return Object.fromEntries(
    [...names].map((name) => [
      `INPUT_${name.toUpperCase()}`,
      [inputs[name] ?? defaultOf(name)].flat().join('\n'),
    ]),
  )
}
