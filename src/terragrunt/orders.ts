// What a run tells the shim of each unit, beyond what it tells any shim.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import type { PlanRecord } from '../record/record.js'
import type { Settings } from '../settings/settings.js'

/**
 * Marks the one call of a unit that is the run's. Terraform itself refuses it, so a unit that gets
 * around the shim applies nothing.
 */
export const UNIT_FLAG = '-tf-recover-unit'

/** The inputs that hold in each unit. No token or passphrase is among them. */
export const UNIT_INPUTS = [
  ...(['vars', 'varFiles', 'planArgs', 'targets', 'parallelism', 'workspace'] as const),
  ...(['replace', 'replaceFrom', 'taint', 'unlock', 'stalePlan', 'predict'] as const),
]

export interface Orders {
  inputs: Pick<Settings, (typeof UNIT_INPUTS)[number] | 'planFile' | 'restoreState'>
  /** By unit, the executable that its `terraform_binary` names. */
  engines: Partial<Record<string, string>>
  /** The files that the units' `generate` blocks write. */
  generated: string[]
  /** The units of the reviewed plan, if there is one. */
  reviewed?: ReviewedUnit[]
}

/** What a unit's plan rests on, as its shim saw it. */
export interface Basis {
  /** A digest of each variable and file that Terragrunt gave it, by name. */
  inputs: Record<string, string>
  changesOutputs: boolean
}

export type Listing = Pick<
  PlanRecord,
  'hasChanges' | 'toAdd' | 'toChange' | 'toDestroy' | 'changes'
>

export interface ReviewedUnit extends Pick<Basis, 'inputs'> {
  name: string
  mockedBy: string[]
  awaits: string[]
  /** For the totals of an apply that does not reach it. */
  listing: Listing
}

const FOLDER = 'units'
const fileOf = (exchange: string) => path.join(exchange, FOLDER, 'orders.json')

export const digestOf = (text: string) => createHash('sha256').update(text).digest('hex')

export function hasOrders(exchange: string): boolean {
  return existsSync(path.join(exchange, FOLDER))
}

export function giveOrders(exchange: string, orders: Orders): void {
  mkdirSync(path.join(exchange, FOLDER))
  writeFileSync(fileOf(exchange), JSON.stringify(orders), { mode: 0o600 })
}

/** No unit starts after this. */
export function withdrawOrders(exchange: string): void {
  rmSync(fileOf(exchange), { force: true })
}

/** Undefined if the run is stopping, or over. The same build wrote them. */
export function readOrders(exchange: string): Orders | undefined {
  const file = fileOf(exchange)
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Orders) : undefined
}

export function filesOf(
  exchange: string,
  unit: string,
): Record<'plan' | 'basis' | 'readEarly', string> {
  const stem = path.join(exchange, FOLDER, digestOf(unit))
  return { plan: `${stem}.tfplan`, basis: `${stem}.json`, readEarly: `${stem}.early` }
}
