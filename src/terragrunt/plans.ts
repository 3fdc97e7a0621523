// The `plan-file` of a run of units is a zip: a manifest first, then Terraform's plan of each unit.
import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { strFromU8, unzipSync, zipSync, type Zippable } from 'fflate'
import { z } from 'zod'
import { readPlanFile, UNITS_ENTRY, writePlanFile } from '../engine/run/plan/plan-file.js'
import type { Run } from '../runtime/runtime.js'
import { sha256 } from '../support/digest.js'
import { unlessThrown, UserError } from '../support/errors.js'
import { recordOf, tryParseJson, valueAt } from '../support/json.js'
import { listedAction } from '../terraform/plan/listing.js'

const VERSION = 1

const change = z.object({
  address: z.string(),
  action: listedAction,
  reason: z.string().nullable(),
  done: z.boolean(),
})

const reviewedUnit = z.object({
  name: z.string(),
  inputs: recordOf(z.string()),
  mockedBy: z.array(z.string()),
  awaits: z.array(z.string()),
  /** Digests of each dependency's outputs, and of the unit's files. Older plan files have neither. */
  outputs: recordOf(z.string()).optional(),
  source: z.string().optional(),
  /** The reviewed changes. They give the totals if the unit is skipped, and limit a later stage. */
  listing: z.object({
    hasChanges: z.boolean(),
    ...{ toAdd: z.number(), toChange: z.number(), toDestroy: z.number() },
    changes: z.array(change),
  }),
})

const manifest = z.object({
  version: z.literal(VERSION),
  /** The units' names are relative to it. */
  workingDirectory: z.string(),
  destroys: z.boolean(),
  /** `plan` is the entry that has a unit's plan. */
  units: z.array(reviewedUnit.extend({ plan: z.string() })),
})
type Manifest = z.infer<typeof manifest>

export type ReviewedUnit = z.infer<typeof reviewedUnit>
export type Plans = Omit<Manifest, 'version' | 'units'> & { units: ReviewedUnit[] }

export function planFileOf(exchange: string, unit: string): string {
  return path.join(exchange, `${sha256(unit)}.tfplan`)
}

export async function savePlans(run: Run, exchange: string, plans: Plans): Promise<void> {
  const units = plans.units.map((unit, index) => ({ ...unit, plan: `plans/${index + 1}.tfplan` }))
  const head: Manifest = { version: VERSION, ...plans, units }
  const files: Zippable = { [UNITS_ENTRY]: Buffer.from(JSON.stringify(head, null, 2)) }
  for (const { name, plan } of units) files[plan] = readFileSync(planFileOf(exchange, name))
  // A plan is compressed already.
  await writePlanFile(run, Buffer.from(zipSync(files, { level: 0 })), true)
}

/** `unpack` puts each plan where its unit's call finds it. */
export async function readPlans({ settings }: Run) {
  const { planFile = '' } = settings
  const content = await readPlanFile(settings, true)
  const files = unlessThrown(() => unzipSync(content)) ?? {}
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
