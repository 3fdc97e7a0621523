// Inputs to a plan that Terraform does not record: where its variables came from and the digests of
// its files, which `resume` checks, and its `-replace` addresses, which override `keep`.
import { z } from 'zod'
import { recordOf, tryParseJson } from '../../../support/json.js'
import { VARIABLE_SOURCES } from '../../../terraform/hcl/variables.js'
import type { PlanArchive } from '../../../terraform/plan/archive.js'
import type { SavedPlan } from '../../../terraform/stack.js'
import type { StackRun } from '../../stack-run.js'
import { digestFiles, fileDigests, READS_FILES } from './file-digests.js'

const origins = z.object({
  version: z.literal(1),
  variables: recordOf(z.object({ source: z.enum(VARIABLE_SOURCES), file: z.string().optional() })),
  files: fileDigests,
  /** `PlanArchive` includes these addresses in its `replacements`. */
  replace: z.array(z.string()).optional(),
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
  if (assigned.length + Object.keys(files).length + replace.length === 0) return undefined
  const variables = Object.fromEntries(assigned)
  return JSON.stringify({ version: 1, variables, files, replace } satisfies Origins)
}

/** Empty if plain Terraform made the plan, or a release with no origins or another format. */
export function originsOf(archive: PlanArchive): Pick<Origins, 'variables' | 'files'> {
  return origins.safeParse(tryParseJson(archive.origins ?? '')).data ?? { variables: {}, files: {} }
}
