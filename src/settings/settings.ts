// Parses the action's inputs and the CLI's flags, with one schema, into a run's settings.
import { tmpdir } from 'node:os'
import path from 'node:path'
import { camelCase } from 'es-toolkit/string'
import { input, INPUT_NAMES, type InputName } from '../messages/inputs.js'
import { shortDigest } from '../support/digest.js'
import { UserError } from '../support/errors.js'
import { entriesFor } from './adopt.js'
import { findInputConflicts } from './conflicts.js'
import { INPUTS, type Input, type InputValues } from './inputs.js'
import { isTerragrunt } from './terragrunt.js'

/** What the user typed, by input name. Empty text is the same as none. */
export type RawInputs = Partial<Record<InputName, string>>

/** The inputs, checked. Paths stay as typed: resolve them against `root`. */
export interface Settings extends InputValues {
  /** The absolute path that the user's paths are relative to. */
  root: string
  /** The absolute path of `working-directory`. */
  directory: string
  label: string
  maxAttempts: number
  /** Under the shim: what the suite tainted or planned to replace. This overrides `keep`. */
  rebuiltBySuite?: string[]
  /** Set for a script's call under `command: run`, where the `unlock` input is not available. */
  isOfScript?: true
  /** Under the shim: which of the run's stacks this is. `directory` may be a copy of it. */
  stack?: StackPlace
  /** Under the shim: where the run will copy this stack's state if the backend refuses it. */
  unsavedCopy?: UnsavedCopy
  /** In a Terragrunt unit: the unit's own file from `restoreState`, which may be a folder. */
  restored?: Restored
}

export interface UnsavedCopy {
  file: string
  isEncrypted: boolean
}

export interface Restored {
  /** The file's name as the user knows it. */
  name: string
  isEncrypted: boolean
  /** A decrypted copy, since units are not given the passphrase. */
  file: string
}

export interface StackPlace {
  /** The directory relative to `working-directory`, or absolute if outside the repository. */
  name: string
  /** The absolute path of the original directory, not of Terragrunt's cached copy. */
  home: string
  /** The stack is a Terragrunt unit. */
  isUnit: boolean
}

export type Command = Settings['command']
export type Recovery = Settings['recover'][number]

export const DEFAULT_ATTEMPTS = 8
const DEFAULT_SUITE_ATTEMPTS = 2

/** Throws one error that names every bad input. */
export function parseSettings(raw: RawInputs, root: string): Settings {
  const values = parseValues(raw)
  const conflicts = findInputConflicts(values)
  if (conflicts.length > 0) throw new UserError(conflicts.join('\n'))
  const directory = path.resolve(root, values.workingDirectory)
  const isSuite = values.command === 'run' || values.command === 'test'
  const isOneStack = values.command !== 'run' && !isTerragrunt(values.tool)
  const label = values.label ?? defaultLabel(relativePath(root, directory), values)
  return {
    ...values,
    ...(isOneStack && forStack('.', values)),
    root,
    directory,
    label,
    planFile:
      values.planFile ?? (values.planStore === 'artifact' ? storedPlanFile(label) : undefined),
    statePassphrase: values.statePassphrase ?? values.planPassphrase,
    maxAttempts: values.maxAttempts ?? (isSuite ? DEFAULT_SUITE_ATTEMPTS : DEFAULT_ATTEMPTS),
  }
}

/** The inputs whose lines may name a stack, reduced to the lines for the stack `name`. */
export function forStack(
  name: string,
  given: Pick<InputValues, 'adopt' | 'keep' | 'protect' | 'assumeAbsent'>,
) {
  return {
    adopt: entriesFor(name, given.adopt),
    keep: entriesFor(name, given.keep),
    protect: entriesFor(name, given.protect),
    assumeAbsent: entriesFor(name, given.assumeAbsent),
  }
}

/** Whether the run applies a plan that an earlier one has saved. */
export function appliesReviewed({ command, planFile }: Settings): boolean {
  return command !== 'plan' && planFile !== undefined
}

/** `file` as seen from `root`, with forward slashes. */
export function relativePath(root: string, file: string): string {
  return path.relative(root, file).split(path.sep).join('/') || '.'
}

function parseValues(raw: RawInputs): InputValues {
  const values: Record<string, unknown> = {}
  const problems: string[] = []
  for (const name of INPUT_NAMES) {
    const spec: Input = INPUTS[name]
    const text = raw[name]?.trim() || (spec.default ?? (spec.shape === 'list' ? '' : undefined))
    if (text === undefined) continue
    const result = spec.schema.safeParse(text)
    if (result.success) values[camelCase(name)] = result.data
    else problems.push(`Bad value for ${input(name)}: ${result.error.issues[0]?.message ?? text}.`)
  }
  if (problems.length > 0) throw new UserError(problems.join('\n'))
  return values as InputValues
}

/** Outside the workspace, so that a configuration that reads a whole folder does not see it. */
function storedPlanFile(label: string): string {
  return path.resolve(
    process.env.RUNNER_TEMP || tmpdir(),
    `tf-recover-${shortDigest(label)}.tfplan`,
  )
}

function defaultLabel(directory: string, { workspace, varFiles }: InputValues): string {
  const details = [...(workspace ? [workspace] : []), ...varFiles]
  return details.length > 0 ? `${directory} (${details.join(', ')})` : directory
}
