// The `plan-file` of a run of units is a zip: a manifest first, then Terraform's plan of each unit.
import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { strFromU8, unzipSync, zipSync } from 'fflate'
import { z } from 'zod'
import { readPlanFile, UNITS_ENTRY, writePlanFile } from '../engine/run/plan/plan-file.js'
import type { Run } from '../runtime/runtime.js'
import { digestOf } from '../suite/exchange/mailbox.js'
import { UserError } from '../support/errors.js'
import { recordOf, tryParseJson, valueAt } from '../support/json.js'
import { listedAction } from '../terraform/plan/listing.js'

const VERSION = 1

const manifest = z.object({
  version: z.literal(VERSION),
  /** The units' names are relative to it. */
  workingDirectory: z.string(),
  destroys: z.boolean(),
  units: z.array(
    z.object({
      name: z.string(),
      /** The entry that has its plan. */
      plan: z.string(),
      inputs: recordOf(z.string()),
      mockedBy: z.array(z.string()),
      awaits: z.array(z.string()),
      /** For the totals of an apply that does not reach it. */
      listing: z.object({
        hasChanges: z.boolean(),
        ...{ toAdd: z.number(), toChange: z.number(), toDestroy: z.number() },
        changes: z.array(
          z.object({
            address: z.string(),
            action: listedAction,
            reason: z.string().nullable(),
            done: z.boolean(),
          }),
        ),
      }),
    }),
  ),
})
type Manifest = z.infer<typeof manifest>

export type ReviewedUnit = Omit<Manifest['units'][number], 'plan'>
export type Plans = Omit<Manifest, 'version' | 'units'> & { units: ReviewedUnit[] }

export function planFileOf(exchange: string, unit: string): string {
  return path.join(exchange, `${digestOf(unit)}.tfplan`)
}

export async function savePlans(run: Run, exchange: string, plans: Plans): Promise<void> {
  const units = plans.units.map((unit, index) => ({ ...unit, plan: `plans/${index + 1}.tfplan` }))
  const head: Manifest = { version: VERSION, ...plans, units }
  const entries = units.map(
    ({ name, plan }) => [plan, readFileSync(planFileOf(exchange, name))] as const,
  )
  const content = zipSync(
    { [UNITS_ENTRY]: Buffer.from(JSON.stringify(head, null, 2)), ...Object.fromEntries(entries) },
    // A plan is compressed already.
    { level: 0 },
  )
  await writePlanFile(run, Buffer.from(content), true)
}

/** `unpack` puts each plan where its unit's shim finds it. */
export async function readPlans({ settings }: Run) {
  const { planFile = '' } = settings
  const files = unzipped(await readPlanFile(settings, true))
  const head = tryParseJson(strFromU8(files[UNITS_ENTRY] ?? new Uint8Array()))
  const { data: plans } = manifest.safeParse(head)
  if (!plans?.units.every(({ plan }) => plan in files)) {
    const isLater = Number(valueAt(head, 'version')) > VERSION
    const problem = isLater ? 'needs the later tf-recover that made it' : 'is damaged'
    throw new UserError(`The plan file ${planFile} ${problem}. Nothing was applied.`)
  }
  const unpack = (exchange: string) => {
    for (const { name, plan } of plans.units) {
      writeFileSync(planFileOf(exchange, name), files[plan] ?? '', { mode: 0o600 })
    }
  }
  return { ...plans, unpack }
}

function unzipped(content: Buffer): Record<string, Uint8Array> {
  try {
    return unzipSync(content)
  } catch {
    return {}
  }
}
