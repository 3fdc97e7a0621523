// Inputs to a plan that Terraform does not record: where its variables came from and the digests of
// its files, which `resume` checks, its `-replace` addresses, which override `keep`, and `-refresh`.
import { z } from 'zod'
import { recordOf, tryParseJson } from '../../../support/json.js'
import { lastValue } from '../../../terraform/arguments/flags.js'
import { VARIABLE_SOURCES } from '../../../terraform/hcl/variables.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'
import type { SavedPlan, Stack } from '../../../terraform/stack.js'
import type { StackRun } from '../../stack-run.js'
import { digestFiles, fileDigests, READS_FILES } from './file-digests.js'

const origins = z.object({
  version: z.literal(1),
  variables: recordOf(z.object({ source: z.enum(VARIABLE_SOURCES), file: z.string().optional() })),
  files: fileDigests,
  /** `PlanArchive` includes these addresses in its `replacements`. */
  replace: z.array(z.string()).optional(),
  refresh: z.literal(false).optional(),
})
export type Origins = z.infer<typeof origins>

/** The origins as JSON, or undefined if empty. `requested` are the `-replace` addresses. */
export async function describeOrigins(
  { stack, settings }: StackRun,
  saved: SavedPlan,
  requested: readonly string[] = [],
) {
  const archive = await saved.archive()
  if (!archive) return undefined
  const configuration = await stack.sources.configuration()
  const assigned = [...archive.variables.keys()].flatMap((name) => {
    const { source, file } = configuration.assignmentsOf(name).at(-1) ?? {}
    return source ? [[name, { source, file }] as const] : []
  })
  const files =
    saved.hasChanges && configuration.mentions(READS_FILES)
      ? digestFiles(configuration, settings.directory, await saved.details())
      : {}
  // For a tainted object, a plan does not record that `-replace` asked for the replacement too.
  const changes = requested.length > 0 ? (await saved.details()).changes : []
  const replace = changes.flatMap(({ address, reason }) =>
    reason === 'replace_because_tainted' && requested.includes(address) ? address : [],
  )
  const refresh = skipsRefresh(stack) ? false : undefined
  const count = assigned.length + Object.keys(files).length + replace.length
  if (count === 0 && refresh === undefined) return undefined
  const variables = Object.fromEntries(assigned)
  return JSON.stringify({ version: 1, variables, files, replace, refresh } satisfies Origins)
}

/** Empty if plain Terraform made the plan, or a release with no origins or another format. */
export function originsOf(archive: PlanArchive): Omit<Origins, 'version'> {
  return origins.safeParse(tryParseJson(archive.origins ?? '')).data ?? { variables: {}, files: {} }
}

/** Whether a plan is known to have refreshed every object in state. */
export async function hasRefreshedAll({ stack }: StackRun, saved: SavedPlan): Promise<boolean> {
  if (saved.scope.length > 0) return false
  if (!saved.isReviewed) return !skipsRefresh(stack)
  const archive = await saved.archive()
  // Only tf-recover adds a diff. Without one, a plan that has no origins may be plain Terraform's.
  return archive?.diff !== undefined && originsOf(archive).refresh !== false
}

function skipsRefresh({ args }: Stack): boolean {
  return lastValue(args.other, 'refresh') === 'false'
}
