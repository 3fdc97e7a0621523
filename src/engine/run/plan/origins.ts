// What a plan was made from, and does not record itself. `resume` compares a later checkout with where
// its variables came from, and with digests of the files that it reads. `keep` yields to its `replace`.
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
  /** `PlanArchive` gives these among its `replacements`. */
  replace: z.array(z.string()).optional(),
})
export type Origins = z.infer<typeof origins>

/** Undefined if there is nothing to say. `requested` are the addresses that were to be replaced. */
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
  // Of a tainted object, a plan does not say that its replacement was asked for too.
  const changes = requested.length > 0 ? (await saved.details()).changes : []
  const replace = changes.flatMap(({ address, reason }) =>
    reason === 'replace_because_tainted' && requested.includes(address) ? address : [],
  )
  if (assigned.length + Object.keys(files).length + replace.length === 0) return undefined
  const variables = Object.fromEntries(assigned)
  return JSON.stringify({ version: 1, variables, files, replace } satisfies Origins)
}

/** Empty for a plan of Terraform's own, or of a release that wrote none or wrote another version. */
export function originsOf(archive: PlanArchive): Pick<Origins, 'variables' | 'files'> {
  return origins.safeParse(tryParseJson(archive.origins ?? '')).data ?? { variables: {}, files: {} }
}
