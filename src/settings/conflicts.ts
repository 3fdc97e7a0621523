import path from 'node:path'
import { input, term, type InputName } from '../messages/inputs.js'
import { UNSUPPORTED } from '../terraform/arguments/arguments.js'
import { isOn } from '../terraform/arguments/flags.js'
import { matches } from './adopt.js'
import type { InputValues } from './inputs.js'
import { isTerragrunt } from './terragrunt.js'

/** Flags that tf-recover sets itself, with what to use instead. */
const RESERVED_PLAN_ARGS: Record<string, string> = {
  out: `use ${input('plan-file')}`,
  json: 'it is always on',
  'auto-approve': 'it is implied',
  'detailed-exitcode': `use ${input('fail-on-changes')} or the "changes" output`,
  ...UNSUPPORTED,
}

/** One message for each combination of inputs that cannot be honoured. */
export function findInputConflicts(values: InputValues): string[] {
  const { command, planFile, planArgs, taint } = values
  const applies = command === 'apply' || command === 'destroy'
  const plans = applies || command === 'plan'
  const isStored = values.planStore === 'artifact'
  const reviewed = applies && (planFile !== undefined || isStored)
  const replaces = values.replace.length > 0 || values.replaceFrom !== undefined
  const destroys = command === 'destroy' || isOn(planArgs, 'destroy')
  const hasUnits = isTerragrunt(values.tool) && plans
  const elsewhere = [
    ...values.adopt,
    ...values.keep,
    ...values.protect,
    ...values.assumeAbsent,
  ].find(({ directory = '.' }) => !matches(directory, '.'))
  const goesWith = (name: InputName, what: string, value?: string) =>
    `${input(name, value)} goes with ${what}, not "${command}".`
  const checks: [boolean, string][] = [
    [
      command === 'run' && !values.run,
      `${input('command', 'run')} needs the test command in ${input('run')}.`,
    ],
    [command !== 'run' && !!values.run, goesWith('run', input('command', 'run'))],
    [values.cleanup && plans, goesWith('cleanup', 'run or test')],
    [
      !!values.planPassphrase && !planFile && !isStored,
      `${input('plan-passphrase')} needs ${input('plan-file')}, or ${input('plan-store', 'artifact')}.`,
    ],
    [
      isStored && !values.planPassphrase,
      `${input('plan-store', 'artifact')} needs ${input('plan-passphrase')}, which is empty. GitHub gives an empty value ` +
        'for a misspelt secret, and for every Actions secret on a pull request from Dependabot or a fork.',
    ],
    [isStored && !plans, goesWith('plan-store', 'plan, apply or destroy', 'artifact')],
    [
      !!values.planRun && !(isStored && applies),
      `${input('plan-run')} goes with ${input('plan-store', 'artifact')}, and with apply or destroy.`,
    ],
    [!plans && !!planFile, goesWith('plan-file', 'plan, apply or destroy')],
    [
      reviewed && replaces,
      `${input('replace')} and ${input('replace-from')} cannot change a reviewed ${input('plan-file')}. ` +
        `Give them to the ${term('step')} that makes the plan.`,
    ],
    [
      replaces && (!plans || destroys),
      `${input('replace')} and ${input('replace-from')} go with plan or apply, and not with a destroy.`,
    ],
    [
      taint.length > 0 && (command !== 'apply' || destroys),
      goesWith('taint', input('command', 'apply')),
    ],
    [
      values.failOnChanges && command !== 'plan',
      goesWith('fail-on-changes', input('command', 'plan')),
    ],
    [values.failOnDrift && command !== 'plan', goesWith('fail-on-drift', input('command', 'plan'))],
    [!plans && values.protect.length > 0, goesWith('protect', 'plan, apply or destroy')],
    [!plans && !!values.planJson, goesWith('plan-json', 'plan, apply or destroy')],
    [
      !!planFile && path.resolve(planFile) === path.resolve(values.planJson ?? '/'),
      `${input('plan-json')} and ${input('plan-file')} name the same file.`,
    ],
    [!plans && values.unlock.length > 0, goesWith('unlock', 'plan, apply or destroy')],
    [!plans && !!values.restoreState, goesWith('restore-state', 'plan, apply or destroy')],
    [
      values.manageWorkspace && (!plans || !values.workspace || hasUnits),
      `${input('manage-workspace')} needs ${input('workspace')}, and goes with plan, apply or destroy of one stack.`,
    ],
    [
      values.terragruntArgs.length > 0 && !hasUnits,
      `${input('terragrunt-args')} goes with ${input('tool', 'terragrunt')}, and with plan, apply or destroy.`,
    ],
    [
      isTerragrunt(values.tool) && command === 'test',
      `${input('command', 'test')} does not go with Terragrunt. Use ${input('command', 'run')}.`,
    ],
    [
      hasUnits && values.backendConfig.length + values.initArgs.length > 0,
      `Terragrunt runs init itself. In place of ${input('backend-config')} and ${input('init-args')}, use its ` +
        'remote_state and extra_arguments blocks.',
    ],
    [
      elsewhere !== undefined && !hasUnits && command !== 'run',
      `A line of ${input('adopt')}, ${input('keep')}, ${input('protect')} or ${input('assume-absent')} names the directory ${elsewhere?.directory ?? ''}, and this ` +
        'run has only one stack. Give the address alone.',
    ],
    [values.timeout === 0, `${input('timeout')} must be more than 0. Leave it out for no limit.`],
  ]
  const reserved = Object.entries(RESERVED_PLAN_ARGS)
    .filter(([name]) => planArgs.some((flag) => flag.name === name))
    .map(([name, instead]) => `${input('plan-args')} cannot hold -${name}: ${instead}.`)
  return [...checks.filter(([broken]) => broken).map(([, message]) => message), ...reserved]
}
