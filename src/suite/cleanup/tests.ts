// `cleanup` for `command: test`, where tf-recover runs Terraform itself, without shims.
import { mkdirSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { finishTerraform } from '../../engine/run/connect.js'
import type { StackRun } from '../../engine/stack-run.js'
import type { Run } from '../../runtime/runtime.js'
import { textIfThere } from '../../support/directory.js'
import { readOnlyFlags } from '../../terraform/arguments/flags.js'
import { findTool } from '../../terraform/cli/tool.js'
import { topic } from '../exchange/mailbox.js'
import { shareSettings } from '../exchange/settings.js'
import { cleaningUp } from './clean-up.js'
import type { Recipe } from './copy.js'
import { TestStates } from './test-states.js'

/** Runs one test command. */
export type WatchTests = <T>(work: () => Promise<T>) => Promise<T>

const recipes = topic<Recipe>('test-recipe')
/** The PIDs of the test commands whose leftover states have been recorded. */
const noted = topic<number>('tests-noted')

const exchangeOf = ({ runtime }: Run) => path.join(runtime.scratch.directory, 'cleanup')

export async function cleaningUpTests(
  run: StackRun,
  tests: (watch: WatchTests) => Promise<void>,
): Promise<void> {
  const { settings, runtime, stack } = run
  const exchange = exchangeOf(run)
  mkdirSync(exchange)
  shareSettings(exchange, run)
  const { file } = await findTool(settings.tool, settings.root, runtime.env)
  const directory = realpathSync(settings.directory)
  const flags = readOnlyFlags(stack.args.variables)
  recipes(exchange).send({ file, cwd: directory, directory, env: runtime.env, flags })
  await cleaningUp(run, exchange, () => tests((work) => watchTests(run, Date.now(), work)))
}

/** Finishes a `command: test` run, and its cleanup, after the run's own process has ended. */
export async function finishTests(run: Run): Promise<void> {
  const since = lastCommandOf(run)?.at ?? Date.now()
  await cleaningUp(run, exchangeOf(run), () => watchTests(run, since, () => finishTerraform(run)))
}

async function watchTests<T>(run: Run, since: number, work: () => Promise<T>): Promise<T> {
  const exchange = exchangeOf(run)
  const [recipe] = recipes(exchange).read()
  if (!recipe) return work()
  const states = new TestStates(
    exchange,
    recipe,
    { root: run.settings.root, openedAt: since },
    String(run.ledger.runsOf('test')),
    since,
  )
  return states.during(work).finally(() => {
    const { pid, output } = lastCommandOf(run) ?? {}
    if (pid === undefined || noted(exchange).read().includes(pid)) return
    states.note(textIfThere(`${output ?? ''}.stdout`))
    noted(exchange).send(pid)
  })
}

function lastCommandOf({ ledger }: Run) {
  return ledger.all('process-started').findLast(({ command }) => command === 'test')
}
