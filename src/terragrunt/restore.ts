// `restore-state` with units: a file goes to the unit that it is named for. That unit still checks
// that the state is its own.
import { readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { openUnsaved } from '../engine/backend/export-unsaved.js'
import { input } from '../messages/inputs.js'
import type { Run } from '../runtime/runtime.js'
import { relativePath, type Restored, type Settings } from '../settings/settings.js'
import { UserError } from '../support/errors.js'
import { listSome } from '../support/text.js'
import { isNamedFor } from '../terraform/state/unsaved-name.js'
import { requireOne } from './arguments.js'
import type { Plans } from './plans.js'

/** Rejects unless each file has a unit of its own among those that are to run. */
export async function readRestoredUnits(
  run: Run,
  selected: readonly string[],
  known: () => string[],
  reviewed: Plans | undefined,
): Promise<Map<string, Restored>> {
  const { settings } = run
  const { root, restoreState: given, statePassphrase } = settings
  if (given === undefined) return new Map()
  const refusal = (why: string) =>
    new UserError(`${input('restore-state')} is ${given}, but ${why}. Nothing was applied.`)
  const isFolder = statSync(path.resolve(root, given), { throwIfNoEntry: false })?.isDirectory()
  const names = isFolder ? filesIn(root, given) : [given]
  if (names.length === 0) throw refusal('that folder has no files')
  const restored = new Map<string, Restored>()
  for (const name of names) {
    const named = known().find((unit) => isFor(settings, unit, name))
    const unit = named ?? (isFolder ? undefined : requireOne('restore-state', selected))
    if (!unit) throw refusal(`${name} is named for no unit of this run`)
    if (reviewed?.units.every((one) => one.name !== unit))
      throw refusal(
        `the reviewed plan leaves out ${unit}, which ${name} is for. Give that file to a run of "plan" first`,
      )
    if (!selected.includes(unit))
      throw refusal(`the filter leaves out ${unit}, which ${name} is for`)
    const rival = restored.get(unit)
    if (rival) throw refusal(`both ${rival.name} and ${name} are for ${unit}`)
    const file = await openUnsaved(run, name, `restored-${restored.size}.tfstate`)
    restored.set(unit, { name, file, isEncrypted: statePassphrase !== undefined })
  }
  return restored
}

/**
 * A message that names the files whose units did not run. After a green run, their artifact
 * would be deleted.
 */
export function leftOutOf(
  restored: ReadonlyMap<string, Restored>,
  begun: readonly string[],
): string | undefined {
  const left = [...restored].filter(([unit]) => !begun.includes(unit))
  if (left.length === 0) return undefined
  const files = listSome(
    left.map(([unit, one]) => `${one.name} (${unit})`),
    20,
  )
  return `These files of ${input('restore-state')} were not restored, because their units did not run: ${files}. Keep them, and give them to a run of those units.`
}

function isFor({ root, directory }: Settings, name: string, file: string): boolean {
  const home = relativePath(root, path.resolve(directory, name))
  const isNamed = (stack?: string) => isNamedFor(path.basename(file), stack)
  return isNamed(home) || (name === '.' && isNamed())
}

/** A download of several artifacts has a folder for each. */
function filesIn(root: string, folder: string): string[] {
  const names = readdirSync(path.resolve(root, folder)).filter((name) => !name.startsWith('.'))
  return names.sort().flatMap((name) => {
    const file = path.join(folder, name)
    const found = statSync(path.resolve(root, file), { throwIfNoEntry: false })
    return found?.isDirectory() ? filesIn(root, file) : file
  })
}
