import { difference } from 'es-toolkit/array'
import { input, term } from '../../messages/inputs.js'
import { messageOf, UserError } from '../../support/errors.js'
import {
  isOn,
  lastValue,
  readOnlyFlags,
  spell,
  valuesOf,
  variablesFor,
  wordsIn,
  type Flag,
} from './flags.js'

export type PlanMode = 'normal' | 'destroy' | 'refresh-only'

/** The user's Terraform flags, grouped by how later plans and applies must use them. */
export interface PlanArguments {
  mode: PlanMode
  /** The flags that pick a part of the stack, such as `-target`. */
  readonly scope: readonly Flag[]
  replace: string[]
  parallelism: number | undefined
  /** `-var=` and `-var-file=`, in their order. */
  variables: string[]
  /** `-lock=` and `-lock-timeout=`, which apply takes too. */
  locking: string[]
  /** The flags that only `apply` accepts. */
  applying: string[]
  /** Where `-out` asks for the plan to be saved. */
  out: string | undefined
  /** The flags that only `plan` or `test` accepts, and any that tf-recover does not know. */
  other: Flag[]
  init: Flag[]
}

/** What the inputs ask for. */
export interface Request {
  command: 'plan' | 'apply' | 'destroy' | 'test'
  flags: readonly Flag[]
  /** The plan was made elsewhere, so the flags can only be checked against it. */
  isReviewed: boolean
}

const SCOPE = ['target', 'target-file', 'exclude', 'exclude-file', 'invoke']
const VARIABLES = ['var', 'var-file']
const LOCKING = ['lock', 'lock-timeout']
const APPLYING = ['backup', 'suppress-forget-errors']
/** tf-recover reads JSON, never prompts through Terraform, and has exit codes of its own. */
const OVERRULED = ['json', 'input', 'auto-approve', 'detailed-exitcode']
const SORTED = [
  ...[...SCOPE, ...VARIABLES, ...LOCKING, ...APPLYING, ...OVERRULED],
  ...['destroy', 'refresh-only', 'replace', 'parallelism', 'out'],
]

/** Flags never taken from TF_CLI_ARGS_plan: they would also affect applies and state writes. */
const NEVER_BORROWED = ['out', 'lock', ...APPLYING]

/** Flags that no run can honour, with what to use instead. */
export const UNSUPPORTED: Record<string, string> = {
  'json-into': 'use the "report-file" output',
  chdir: `use ${input('working-directory')}`,
  state: 'configure the backend instead',
  'state-out': 'configure the backend instead',
}

/** The name and the text of a `-var=` argument; empty for any other. */
export function assignmentOf(arg: string): (string | undefined)[] {
  return /^-var=([^=]*)=(.*)$/s.exec(arg)?.slice(1) ?? []
}

/**
 * The flags that Terraform itself would use for the command: first the environment's, then the
 * inputs'. `warn` is called about flags that are ignored.
 */
export function flagsOf(
  { command, flags, isReviewed }: Request,
  env: NodeJS.ProcessEnv,
  warn: (text: string) => void,
): Flag[] {
  const own = [...variablesFor(command).flatMap((name) => flagsIn(env, name)), ...flags]
  if (command === 'destroy') own.push({ name: 'destroy', value: 'true' })
  if (command === 'plan' || command === 'test') return own
  const ofPlan = flagsIn(env, 'TF_CLI_ARGS_plan')
  if (lastValue(ofPlan, 'lock') === 'false' && lastValue(own, 'lock') !== 'false') {
    warn('As by Terraform, -lock=false in TF_CLI_ARGS_plan is not used here: state is locked.')
  }
  const offered = ofPlan.filter(({ name }) => !NEVER_BORROWED.includes(name))
  return [...(isReviewed ? offered : borrowed(offered, own, warn)), ...own]
}

function flagsIn(env: NodeJS.ProcessEnv, variable: string): Flag[] {
  let flags: Flag[]
  try {
    flags = readOnlyFlags(wordsIn(env, variable))
  } catch (error) {
    throw new UserError(`${variable} cannot be read: ${messageOf(error)}.`)
  }
  for (const [name, instead] of Object.entries(UNSUPPORTED)) {
    if (!flags.some((flag) => flag.name === name)) continue
    throw new UserError(`${variable} cannot hold -${name}: ${instead}.`)
  }
  return flags
}

/**
 * The flags to take from TF_CLI_ARGS_plan. `terraform apply` ignores that variable, but our apply
 * also runs a `plan`. So its flags are used, unless they would change the mode or widen the scope.
 */
function borrowed(ofPlan: Flag[], own: Flag[], warn: (text: string) => void): Flag[] {
  const both = [...ofPlan, ...own]
  const turn = ['destroy', 'refresh-only', 'invoke'].find(
    (name) => (lastValue(both, name) ?? 'false') !== (lastValue(own, name) ?? 'false'),
  )
  if (turn) {
    throw new UserError(
      `TF_CLI_ARGS_plan has -${turn}, which Terraform would not give to this command. ` +
        `If it is meant for this ${term('step')}, give it in ${input('plan-args')}. If not, unset the variable here.`,
    )
  }
  const scope = spell(named(own, SCOPE))
  const unfit = ofPlan.filter((flag) =>
    flag.name === 'replace'
      ? modeOf(own) !== 'normal'
      : SCOPE.includes(flag.name) && scope.length > 0 && !scope.includes(spell([flag]).join()),
  )
  if (unfit.length > 0) {
    warn(`As by Terraform, ${spell(unfit).join(' ')} in TF_CLI_ARGS_plan is not used here.`)
  }
  const taken = difference(ofPlan, unfit)
  const added = difference(spell(named(taken, [...SCOPE, 'replace'])), spell(own))
  if (added.length > 0) {
    warn(
      `${added.join(' ')} in TF_CLI_ARGS_plan is used here, though Terraform's own apply and ` +
        `destroy would ignore it. If it is meant for this ${term('step')}, give it in ${input('plan-args')}. If not, ` +
        'unset the variable here.',
    )
  }
  return taken
}

export function sortFlags(flags: readonly Flag[], init: Flag[] = []): PlanArguments {
  return {
    mode: modeOf(flags),
    scope: named(flags, SCOPE),
    replace: valuesOf(flags, 'replace'),
    // Terraform also treats 0 as the default.
    parallelism: Number(lastValue(flags, 'parallelism') ?? 0) || undefined,
    variables: spell(named(flags, VARIABLES)),
    locking: spell(named(flags, LOCKING)),
    applying: spell(named(flags, APPLYING)),
    out: lastValue(flags, 'out') || undefined,
    other: flags.filter(({ name }) => !SORTED.includes(name)),
    init,
  }
}

function modeOf(flags: readonly Flag[]): PlanMode {
  const [destroys, refreshes] = [isOn(flags, 'destroy'), isOn(flags, 'refresh-only')]
  if (destroys && refreshes) throw new UserError('A destroy cannot be -refresh-only.')
  if (destroys) return 'destroy'
  return refreshes ? 'refresh-only' : 'normal'
}

function named(flags: readonly Flag[], names: readonly string[]): Flag[] {
  return flags.filter(({ name }) => names.includes(name))
}

/** Whether these arguments turn the state lock off. */
export function isLockless(args: readonly string[]): boolean {
  return /=(f|0)/i.test(args.findLast((arg) => /^-lock(=|$)/.test(arg)) ?? '')
}
