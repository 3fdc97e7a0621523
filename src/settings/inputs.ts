import { compact } from 'es-toolkit/array'
import type { z } from 'zod'
import { inputCode, type InputName } from '../messages/inputs.js'
import { formatAddress, parseAddress } from '../terraform/address.js'
import { readOnlyFlags } from '../terraform/arguments/flags.js'
import { parseAdoptEntry, parseKeepEntry } from './adopt.js'
import { readTerragruntArgs } from './terragrunt.js'
import * as value from './values.js'

const COMMANDS = ['plan', 'apply', 'destroy', 'test', 'run'] as const
export const RECOVERIES = [
  'wait',
  'import',
  'patch',
  'untaint',
  'push-state',
  'unlock',
  'replan',
] as const

export interface Input {
  description: string
  schema: z.ZodType<unknown, string>
  /** As a user would type it. A list with no default is empty; anything else is undefined. */
  default?: string
  /** `list` takes one item a line, or a repeated flag. `flag` needs no value in the CLI. */
  shape?: 'list' | 'flag'
}

const address = (line: string) => formatAddress(parseAddress(line))

function resourceAddress(line: string): string {
  const parsed = parseAddress(line)
  if (parsed.resource?.mode !== 'managed') throw new Error(`"${line}" is not a managed resource`)
  return formatAddress(parsed)
}

// Errors give a line's number, since its value may be a secret. " #" does not start a comment.
const assignments = value.parsed((text) =>
  value.splitLines(text).map((line, index) => {
    const [, name, rest] = /^([\p{ID_Start}_][\p{ID_Continue}-]*)\s*=\s*(.*)$/su.exec(line) ?? []
    if (name === undefined) throw new Error(`item ${index + 1} is not of the form NAME=VALUE`)
    return `${name}=${rest ?? ''}`
  }),
)

const flags = value.parsed((text) => readOnlyFlags(value.words(text)))

const recoveries = value.parsed((text) => {
  const all = value.splitLines(text).flatMap((line) => value.withoutComment(line).split(/[\s,]+/))
  const words = compact(all).map((word) => value.pick(['all', 'none', ...RECOVERIES], word))
  if (words.includes('none') && words.length > 1) throw new Error('"none" goes alone')
  return RECOVERIES.filter((name) => words.includes(name) || words.includes('all'))
})

// Spaces separate IDs too, because a `workflow_dispatch` input has only one line.
const lockIds = value.parsed((text) =>
  value
    .splitLines(text)
    .flatMap((line) => value.withoutComment(line).split(/\s+/))
    .map((id) => {
      if (!/^(-|(true|false)$)/i.test(id)) return id
      throw new Error(`"${id}" is not the ID of one lock. The run that meets the lock shows its ID`)
    }),
)

const journal = value.parsed((text) => {
  const word = text.toLowerCase()
  if (word === 'auto' || word === 'off') return word
  // Reject words that look like a switch: they would silently become the name of a directory.
  if (!/^(true|false|on|yes|no|none|never|always|cache|disabled?|enabled?)$/.test(word))
    return { directory: text }
  throw new Error(`"${text}" is not auto or off. For a directory of that name, write ./${text}`)
})

const serial = value.parsed((text) => {
  if (/^\d{1,15}$/.test(text)) return text
  throw new Error(`"${text}" is not a number`)
})

const objectReference = value.parsed((text) => {
  const parts = text.split('/')
  const [kind, name] = [parts[0], parts.at(-1)]
  if (!kind || !name || parts.length < 2 || parts.length > 3) {
    throw new Error(`"${text}" is not of the form kind/namespace/name, or kind/name`)
  }
  return { kind, name, namespace: parts.length === 3 && parts[1] ? parts[1] : undefined }
})

const text = (description: string) => ({ description, schema: value.text })

const toggle = (description: string, fallback: 'true' | 'false') =>
  ({ description, schema: value.flag, default: fallback, shape: 'flag' }) as const

const list = <T>(description: string, schema: z.ZodType<T, string>) =>
  ({ description, schema, shape: 'list' }) as const

function choice<const T extends string>(description: string, among: readonly T[], fallback: T) {
  return { description, schema: value.parsed((word) => value.pick(among, word)), default: fallback }
}

/** Every input of the action, which is also every flag of the CLI. `action.yml` is made from it. */
export const INPUTS = {
  command: choice('What to run: `plan`, `apply`, `destroy`, `test` or `run`.', COMMANDS, 'plan'),
  'working-directory': {
    description: 'The directory of the root module, or the one above the Terragrunt units.',
    schema: value.text,
    default: '.',
  },
  tool: {
    description:
      'The program to run: `terraform`, `tofu`, `terragrunt` or a path. `auto` prefers ' +
      `\`terraform\`. Terragrunt runs every unit under ${inputCode('working-directory')}.`,
    schema: value.text,
    default: 'auto',
  },
  'terragrunt-args': list(
    "Terragrunt's own flags, such as `--filter` or `--parallelism`.",
    value.parsed((text) => readTerragruntArgs(value.words(text))),
  ),
  init: toggle('Whether to run `init` first.', 'true'),
  'backend-config': list(
    'Backend settings for `init`: `KEY=VALUE`, or a file in the working directory.',
    value.parsed(value.splitLines),
  ),
  'init-args': list('More arguments for `init`.', flags),
  workspace: text(
    `The Terraform workspace. It must exist, unless ${inputCode('manage-workspace')} is set.`,
  ),
  'manage-workspace': toggle(
    `Whether to create ${inputCode('workspace')} if it is missing, and delete it once everything in it is ` +
      'destroyed.',
    'false',
  ),
  'var-files': list('Variable files, relative to the working directory.', value.lines(String)),
  vars: list('Variables, as `NAME=VALUE`.', assignments),
  targets: list('Addresses to limit the plan to.', value.lines(address)),
  parallelism: { description: 'How many operations Terraform runs at once.', schema: value.count },
  'plan-args': list('More arguments for `plan`, such as `-destroy`.', flags),
  'plan-file': text('Where `plan` saves the plan, and where `apply` reads the reviewed one.'),
  'plan-store': choice(
    'How a plan reaches its apply. With `artifact`, `plan` stores it on GitHub, and `apply` ' +
      `finds the merged pull request's plan. With \`file\`, you move ${inputCode('plan-file')} yourself.`,
    ['file', 'artifact'],
    'file',
  ),
  'plan-run': {
    description: `With ${inputCode('plan-store', 'artifact')}, the ID of the workflow run whose plan to apply.`,
    schema: serial,
  },
  'plan-passphrase': text('The passphrase that encrypts the saved plan, which holds secrets.'),
  'stale-plan': choice(
    'What to do if state has changed since the reviewed plan was made: `stop`, or `resume` to ' +
      'apply what is left of it.',
    ['stop', 'resume'],
    'stop',
  ),
  unlock: list(
    'The IDs of state locks to release first. A lock with any other ID is left alone.',
    lockIds,
  ),
  'restore-state': text(
    "A file from an earlier run's `unsaved-state` output, to push to the backend first. With " +
      'Terragrunt, it may be a folder of such files.',
  ),
  'state-passphrase': text(
    `The passphrase for \`unsaved-state\`, ${inputCode('restore-state')} and the journal. The default is ` +
      `${inputCode('plan-passphrase')}.`,
  ),
  journal: {
    description:
      'Where to keep the journal, which tells the next run what this one left unfinished: ' +
      '`auto` for the Actions cache, a directory, or `off`.',
    schema: journal,
    default: 'auto',
  },
  'assume-absent': list(
    'Addresses for the journal to forget, because you have checked that an earlier run did ' +
      `not create their objects. Patterns work as in ${inputCode('keep')}. A Helm release's exact address ` +
      'also says that you have not edited it since its unfinished revision, which is then finished as it is.',
    value.lines(parseKeepEntry),
  ),
  'fail-on-changes': toggle('Whether `plan` fails if it finds changes.', 'false'),
  'fail-on-drift': toggle(
    'Whether `plan` fails if an object has been changed outside Terraform.',
    'false',
  ),
  protect: list(
    'Addresses that no plan may destroy or replace. A module covers everything in it. ' +
      `Patterns work as in ${inputCode('keep')}.`,
    value.lines(parseKeepEntry),
  ),
  'plan-json': text(
    "Where to write the plan's JSON, for policy and cost tools. Its secrets are not hidden. " +
      'With Terragrunt, this is a folder that gets `UNIT/tfplan.json`.',
  ),
  replace: list('Addresses to replace in this run.', value.lines(resourceAddress)),
  'replace-from': {
    description:
      'A Kubernetes object, as `kind/namespace/name`, whose `tf-recover/replace` annotation ' +
      'lists addresses to replace.',
    schema: objectReference,
  },
  taint: list(
    'Addresses to taint after a successful apply, so that the next run replaces them.',
    value.lines(resourceAddress),
  ),
  recover: {
    description:
      'The recoveries allowed: `all`, `none`, or some of `wait`, `import`, `patch`, `untaint`, ' +
      // eslint-disable-next-line no-restricted-syntax -- a recovery, and not the input
      '`push-state`, `unlock` and `replan`.',
    schema: recoveries,
    default: 'all',
    shape: 'list',
  },
  adopt: list(
    'Addresses that may import an object that already exists. `*` is the only wildcard. ' +
      '`ADDRESS => ID` gives the import ID, and `DIRECTORY:ADDRESS` limits a line to one stack.',
    value.lines(parseAdoptEntry),
  ),
  keep: list(
    'Addresses whose tainted objects are untainted once they are ready, instead of being ' +
      `replaced. \`*\` and \`DIRECTORY:\` work as in ${inputCode('adopt')}. ${inputCode('replace')} and ${inputCode('taint')} override this.`,
    value.lines(parseKeepEntry),
  ),
  predict: choice(
    'Which new resources `plan` checks for an object that already exists: `all`, `none`, or ' +
      `\`auto\` for Kubernetes, Helm and the addresses in ${inputCode('adopt')}.`,
    ['auto', 'all', 'none'],
    'auto',
  ),
  'max-attempts': {
    description:
      'How many times a failing command may run in total. The default is 8, or 2 for `run` and ' +
      '`test`.',
    schema: value.count,
  },
  'max-stages': {
    description:
      'How many applies a stack may take if it cannot be planned in one go, such as a CRD with ' +
      'its resources.',
    schema: value.count,
    default: '1',
  },
  'recovery-timeout': {
    description: 'The total time allowed for waiting and for retries that fail.',
    schema: value.duration,
    default: '10m',
  },
  timeout: {
    description:
      'How long the run may take before Terraform is interrupted and left to save its state.',
    schema: value.duration,
  },
  'cancel-timeout': {
    description:
      'How long providers may keep working after an interrupt. The default is `3m30s` in a ' +
      'cancelled job, and otherwise no limit.',
    schema: value.duration,
  },
  kubeconfig: text(
    "A kubeconfig file for reading the cluster, instead of the provider block's settings.",
  ),
  'kube-context': text('The context to use from the kubeconfig.'),
  rules: text(
    'The path of your rules file. By default, `.github/tf-recover.yml` is read if it exists.',
  ),
  run: text(
    `The shell command that ${inputCode('command', 'run')} runs, such as a test suite or a script.`,
  ),
  cleanup: toggle(
    'With `run` and `test`, whether to destroy what the tests created and left behind, even ' +
      'if they fail or are cancelled.',
    'false',
  ),
  label: text(
    'A name that tells matrix jobs apart in comments, checks, history and stored plans. The ' +
      'default is made from the directory, workspace and variable files.',
  ),
  'history-file': text(
    "A file to append this run's failures to, so that the summary can show which ones recur.",
  ),
  summary: choice(
    'When to write the job summary: `always`, `on-failure` or `never`.',
    ['always', 'on-failure', 'never'],
    'always',
  ),
  'check-run': choice(
    'When to post a check run: `always`, `on-failure`, `never`, or `auto` for pull requests ' +
      'and merge queues where the token permits it.',
    ['auto', 'always', 'on-failure', 'never'],
    'auto',
  ),
  comment: choice(
    'When to comment on the pull request: `always`, `on-failure`, `never`, or `auto` where ' +
      'the token permits it.',
    ['auto', 'always', 'on-failure', 'never'],
    'never',
  ),
  'plan-detail': choice(
    "How much of the plan to show: `full` for Terraform's diff, or `addresses` for no values.",
    ['full', 'addresses'],
    'full',
  ),
  'github-token': text(
    'The token used to post check runs and comments, find stored plans, and ask whether a job ' +
      'has ended.',
  ),
  'job-id': {
    description: "This job's ID, which lets a later run ask GitHub whether the job has ended.",
    schema: serial,
  },
} as const satisfies Record<InputName, Input>

type CamelCase<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Head}${Capitalize<CamelCase<Rest>>}`
  : Name

type ValueOf<Spec extends Input> =
  | z.output<Spec['schema']>
  | (Spec extends { default: string } | { shape: 'list' } ? never : undefined)

export type InputValues = { [Name in InputName as CamelCase<Name>]: ValueOf<(typeof INPUTS)[Name]> }
