import type { z } from 'zod'
import { formatAddress, parseAddress } from '../terraform/address.js'
import { readOnlyFlags } from '../terraform/cli/flags.js'
import { parseAdoptEntry, parseKeepEntry } from './adopt.js'
import { readTerragruntArgs } from './terragrunt.js'
import * as value from './values.js'

export const COMMANDS = ['plan', 'apply', 'destroy', 'test', 'run'] as const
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

// A value may be a secret, so a bad line is named by its place. It may also hold " #".
const assignments = value.parsed((text) =>
  value.splitLines(text).map((line, index) => {
    const [, name, rest] = /^([\p{ID_Start}_][\p{ID_Continue}-]*)\s*=\s*(.*)$/su.exec(line) ?? []
    if (name === undefined) throw new Error(`item ${index + 1} is not of the form NAME=VALUE`)
    return `${name}=${rest ?? ''}`
  }),
)

const flags = value.parsed((text) => readOnlyFlags(value.words(text)))

const recoveries = value.parsed((text) => {
  const words = value
    .splitLines(text)
    .flatMap((line) => value.withoutComment(line).split(/[\s,]+/))
    .filter((word) => word !== '')
    .map((word) => value.pick(['all', 'none', ...RECOVERIES], word))
  if (words.includes('none') && words.length > 1) throw new Error('"none" goes alone')
  return RECOVERIES.filter((name) => words.includes(name) || words.includes('all'))
})

const lockId = value.parsed((text) => {
  if (/^[^\s-]\S*$/.test(text) && !/^(true|false)$/i.test(text)) return text
  throw new Error(`"${text}" is not the ID of one lock. The run that meets the lock shows its ID`)
})

const objectReference = value.parsed((text) => {
  const parts = text.split('/')
  const [kind, name] = [parts[0], parts.at(-1)]
  if (!kind || !name || parts.length < 2 || parts.length > 3) {
    throw new Error(`"${text}" is not of the form kind/namespace/name, or kind/name`)
  }
  return { kind, name, namespace: parts.length === 3 && parts[1] ? parts[1] : undefined }
})

/** Every input of the action, which is also every flag of the CLI. `action.yml` is made from it. */
export const INPUTS = {
  command: {
    description: 'What to run: `plan`, `apply`, `destroy`, `test` or `run`.',
    schema: value.oneOf(...COMMANDS),
    default: 'plan',
  },
  'working-directory': {
    description: 'The Terraform directory.',
    schema: value.text,
    default: '.',
  },
  tool: {
    description:
      '`terraform`, `tofu`, `terragrunt` or a path. `auto` prefers `terraform`. With Terragrunt, ' +
      'every unit under `working-directory` is run.',
    schema: value.text,
    default: 'auto',
  },
  'terragrunt-args': {
    description: "Terragrunt's own flags, such as `--filter` or `--parallelism`.",
    schema: value.parsed((text) => readTerragruntArgs(value.words(text))),
    shape: 'list',
  },
  init: {
    description: 'Whether to run `init` first.',
    schema: value.flag,
    default: 'true',
    shape: 'flag',
  },
  'backend-config': {
    description: 'Backend settings for `init`: `KEY=VALUE`, or a file in the working directory.',
    schema: value.parsed(value.splitLines),
    shape: 'list',
  },
  'init-args': { description: 'More arguments for `init`.', schema: flags, shape: 'list' },
  workspace: {
    description: 'The Terraform workspace. It must exist, unless `manage-workspace` is set.',
    schema: value.text,
  },
  'manage-workspace': {
    description: 'Whether to create a missing `workspace`, and delete it after a whole destroy.',
    schema: value.flag,
    default: 'false',
    shape: 'flag',
  },
  'var-files': {
    description: 'Variable files, relative to the working directory.',
    schema: value.list(String),
    shape: 'list',
  },
  vars: { description: 'Variables, as `NAME=VALUE`.', schema: assignments, shape: 'list' },
  targets: {
    description: 'Addresses to limit the plan to.',
    schema: value.list(address),
    shape: 'list',
  },
  parallelism: { description: 'How many operations Terraform runs at once.', schema: value.count },
  'plan-args': {
    description: 'More arguments for `plan`, such as `-destroy`.',
    schema: flags,
    shape: 'list',
  },
  'plan-file': {
    description: 'Where `plan` saves the plan, and where `apply` reads the reviewed one.',
    schema: value.text,
  },
  'plan-passphrase': {
    description: 'Encrypts and decrypts `plan-file`, which holds secrets.',
    schema: value.text,
  },
  'stale-plan': {
    description:
      'What to do if state has changed since `plan-file` was made: `stop`, or `resume` to apply ' +
      'what is left of it.',
    schema: value.oneOf('stop', 'resume'),
    default: 'stop',
  },
  unlock: {
    description: 'The ID of a state lock to release first. A lock with any other ID is left alone.',
    schema: lockId,
  },
  'restore-state': {
    description:
      "A file from an earlier run's `unsaved-state` output, to push to the backend first.",
    schema: value.text,
  },
  'state-passphrase': {
    description:
      'Encrypts `unsaved-state` and decrypts `restore-state`. By default, `plan-passphrase`.',
    schema: value.text,
  },
  'fail-on-changes': {
    description: 'Whether `plan` fails if it finds changes, for drift checks.',
    schema: value.flag,
    default: 'false',
    shape: 'flag',
  },
  replace: {
    description: 'Addresses to rebuild, once.',
    schema: value.list(resourceAddress),
    shape: 'list',
  },
  'replace-from': {
    description:
      'A Kubernetes object, as `kind/namespace/name`, whose `tf-recover/replace` annotation ' +
      'lists addresses to rebuild.',
    schema: objectReference,
  },
  taint: {
    description: 'Addresses to mark after a successful apply, for the next run to rebuild.',
    schema: value.list(resourceAddress),
    shape: 'list',
  },
  recover: {
    description:
      'The recoveries allowed: `all`, `none`, or some of `wait`, `import`, `patch`, `untaint`, ' +
      '`push-state`, `unlock` and `replan`.',
    schema: recoveries,
    default: 'all',
    shape: 'list',
  },
  adopt: {
    description:
      'Addresses that may take over an existing object. `*` is the only wildcard; ' +
      '`ADDRESS => ID` gives the import ID, and `DIRECTORY:ADDRESS` names one unit or stack.',
    schema: value.list(parseAdoptEntry),
    shape: 'list',
  },
  keep: {
    description:
      'Addresses whose tainted objects are awaited and untainted, instead of replaced, written ' +
      'as for `adopt`. `replace` and `taint` outrank it.',
    schema: value.list(parseKeepEntry),
    shape: 'list',
  },
  predict: {
    description:
      'Which creates `plan` checks for conflicts: `auto` for Kubernetes, Helm and the addresses in ' +
      '`adopt`; `all`; or `none`.',
    schema: value.oneOf('auto', 'all', 'none'),
    default: 'auto',
  },
  'max-attempts': {
    description:
      'The most runs of a failing command, the first included: 8, or 2 for `run` and `test`.',
    schema: value.count,
  },
  'max-stages': {
    description:
      'Above 1, a stack that cannot be planned whole, such as a CRD with its resources, is applied ' +
      'in at most this many stages.',
    schema: value.count,
    default: '1',
  },
  'recovery-timeout': {
    description: 'The limit on all waiting together.',
    schema: value.duration,
    default: '10m',
  },
  timeout: {
    description: 'When to end the whole run, with a graceful interrupt.',
    schema: value.duration,
  },
  'cancel-timeout': {
    description:
      'How long providers may go on working after an interrupt, before they are ended: `3m30s` ' +
      'in a cancelled job, and otherwise no limit.',
    schema: value.duration,
  },
  kubeconfig: {
    description: "A kubeconfig file to inspect the cluster with, instead of the provider's own.",
    schema: value.text,
  },
  'kube-context': { description: 'The context to use from the kubeconfig.', schema: value.text },
  rules: {
    description: 'Your own rules file. `.github/tf-recover.yml` is read if it exists.',
    schema: value.text,
  },
  run: { description: 'The test suite or the script for `command: run`.', schema: value.text },
  label: {
    description:
      'Tells matrix jobs apart in comments, checks and history. By default it is made from the ' +
      'directory, workspace and variable files.',
    schema: value.text,
  },
  'history-file': { description: 'A flake history to add this run to.', schema: value.text },
  summary: {
    description: 'When to write the job summary: `always`, `on-failure` or `never`.',
    schema: value.oneOf('always', 'on-failure', 'never'),
    default: 'always',
  },
  'check-run': {
    description:
      'When to post a check run: `always`, `on-failure`, `never`, or `auto` for pull requests ' +
      'and merge queues where the token permits it.',
    schema: value.oneOf('auto', 'always', 'on-failure', 'never'),
    default: 'auto',
  },
  comment: {
    description:
      'When to comment on the pull request: `always`, `on-failure`, `never`, or `auto` where ' +
      'the token permits it.',
    schema: value.oneOf('auto', 'always', 'on-failure', 'never'),
    default: 'never',
  },
  'plan-detail': {
    description: "`full` shows Terraform's diff; `addresses` leaves values out.",
    schema: value.oneOf('full', 'addresses'),
    default: 'full',
  },
  'github-token': { description: 'The token for check runs and comments.', schema: value.text },
} as const satisfies Record<string, Input>

export type InputName = keyof typeof INPUTS

export const INPUT_NAMES = Object.keys(INPUTS) as InputName[]

type CamelCase<Name> = Name extends `${infer Head}-${infer Rest}`
  ? `${Head}${Capitalize<CamelCase<Rest>>}`
  : Name

type ValueOf<Spec extends Input> =
  | z.output<Spec['schema']>
  | (Spec extends { default: string } | { shape: 'list' } ? never : undefined)

export type InputValues = { [Name in InputName as CamelCase<Name>]: ValueOf<(typeof INPUTS)[Name]> }
