import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { REPORT_VERSION, type RunRecord } from '../../record/record.js'
import { RECOVERIES } from '../../settings/inputs.js'
import { DEFAULT_ATTEMPTS, parseSettings, type Settings } from '../../settings/settings.js'
import { valueAt } from '../../support/json.js'
import { aftermathSchema } from './aftermath.js'
import { callerSchema } from './caller.js'
import { rebuildsIn } from './rebuilds.js'
import { noteSpacedSecrets } from './spaced-secrets.js'

/** The inputs that hold for each call of a suite. Parsing drops the rest, the token among them. */
const sharedSettings = z.object({
  root: z.string(),
  recover: z.array(z.enum(RECOVERIES)),
  adopt: z.array(z.object({ pattern: z.string(), id: z.string().optional() })),
  keep: z.array(z.string()),
  maxAttempts: z.number(),
  maxStages: z.number(),
  recoveryTimeout: z.number(),
  planDetail: z.enum(['full', 'addresses']),
  rules: z.string().optional(),
  kubeconfig: z.string().optional(),
  kubeContext: z.string().optional(),
  historyFile: z.string().optional(),
})

const callReport = z.object({
  // The same build wrote it.
  record: z.custom<RunRecord>((value) => valueAt(value, 'version') === REPORT_VERSION),
  /** What the call found to be sensitive, which the suite's own output may quote. */
  secrets: z.array(z.string()),
  /** These stay whole there, though a secret may read like a part of one. */
  addresses: z.array(z.string()).optional(),
  caller: callerSchema,
  aftermath: aftermathSchema.optional(),
})
export type CallReport = z.infer<typeof callReport>

/** The private directory through which a run gives its shims settings, and gets their records. */
export class Exchange {
  private readonly settingsFile: string
  private readonly reports: string

  constructor(readonly directory: string) {
    this.settingsFile = path.join(directory, 'settings.json')
    this.reports = path.join(directory, 'reports')
  }

  open(settings: Settings): void {
    // "max-attempts" counts runs of the suite. A low one must not take away recovery in place.
    const maxAttempts = Math.max(settings.maxAttempts, DEFAULT_ATTEMPTS)
    const shared = sharedSettings.parse({ ...settings, maxAttempts })
    mkdirSync(this.reports, { recursive: true })
    writeFileSync(this.settingsFile, JSON.stringify(shared))
  }

  /** The settings of a call in `directory`; undefined if the run is over. */
  settingsFor(directory: string): Settings | undefined {
    try {
      const shared = sharedSettings.parse(JSON.parse(readFileSync(this.settingsFile, 'utf8')))
      const own = { command: 'apply', init: 'false', 'working-directory': directory }
      const rebuiltBySuite = rebuildsIn(this.directory, directory)
      return { ...parseSettings(own, shared.root), ...shared, rebuiltBySuite }
    } catch {
      return undefined
    }
  }

  send(report: CallReport): void {
    const file = path.join(this.reports, `${Date.now()}-${randomUUID()}`)
    try {
      writeFileSync(file, JSON.stringify(report), { mode: 0o600 })
      renameSync(file, `${file}.json`)
      noteSpacedSecrets(this.directory, report.secrets)
    } catch {
      // The run was killed. The suite must still get Terraform's own result.
    }
  }

  /** The reports sent since the last time, oldest first. */
  receive(): CallReport[] {
    const names = readdirSync(this.reports).filter((name) => name.endsWith('.json'))
    return names.sort().map((name) => {
      const file = path.join(this.reports, name)
      const text = readFileSync(file, 'utf8')
      rmSync(file)
      return callReport.parse(JSON.parse(text))
    })
  }
}
