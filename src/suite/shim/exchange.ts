import { randomUUID } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { REPORT_VERSION, type RunRecord, type StackRecord } from '../../record/record.js'
import { RECOVERIES } from '../../settings/inputs.js'
import {
  DEFAULT_ATTEMPTS,
  forStack,
  parseSettings,
  relativePath,
  type Settings,
  type StackPlace,
} from '../../settings/settings.js'
import { parseJson, stringifyJson, valueAt } from '../../support/json.js'
import { aftermathSchema } from './aftermath.js'
import { callerSchema } from './caller.js'
import { atHome, placeOf } from './place.js'
import { notesOn } from './notes.js'
import { noteSpacedSecrets } from './spaced-secrets.js'
import { NOTHING_LEFT, traceSchema, UNSEEN_END, type Left, type Trace } from './trace.js'
import { noteFailedUnit } from './unit-retries.js'

const entries = z.array(
  z.object({ directory: z.string().optional(), pattern: z.string(), id: z.string().optional() }),
)

/** The inputs that hold for each call of a suite. Parsing drops the rest, the token among them. */
const sharedSettings = z.object({
  root: z.string(),
  directory: z.string(),
  recover: z.array(z.enum(RECOVERIES)),
  adopt: entries,
  keep: entries,
  maxAttempts: z.number(),
  maxStages: z.number(),
  recoveryTimeout: z.number(),
  planDetail: z.enum(['full', 'addresses']),
  rules: z.string().optional(),
  kubeconfig: z.string().optional(),
  kubeContext: z.string().optional(),
  historyFile: z.string().optional(),
  /** The job's own `TF_WORKSPACE`, which a rerun has too. */
  jobWorkspace: z.string().optional(),
})

const callReport = z.object({
  // The same build wrote it.
  record: z.custom<RunRecord>((value) => valueAt(value, 'version') === REPORT_VERSION),
  /** What the call found to be sensitive, which the suite's own output may quote. */
  secrets: z.array(z.string()),
  /** These stay whole there, though a secret may read like a part of one. */
  addresses: z.array(z.string()).optional(),
  /** The name of its stack. */
  stack: z.string(),
  caller: callerSchema,
  aftermath: aftermathSchema.optional(),
})
export type CallReport = z.infer<typeof callReport>

/** `base` is the run's own working directory, and `openedAt` when the run opened the exchange. */
export type CallSettings = Settings & {
  stack: StackPlace
  base: string
  openedAt: number
  jobWorkspace?: string
}

const BOXES = ['reports', 'stacks', 'traces'] as const
type Box = (typeof BOXES)[number]

/** The private directory through which a run gives its shims settings, and gets their records. */
export class Exchange {
  private readonly settingsFile: string

  constructor(readonly directory: string) {
    this.settingsFile = path.join(directory, 'settings.json')
  }

  open(settings: Settings, jobWorkspace?: string): void {
    // There, "max-attempts" counts runs of the suite. A low one must not take away recovery in place.
    const least = settings.command === 'run' ? DEFAULT_ATTEMPTS : 0
    const shared = sharedSettings.parse({
      ...settings,
      jobWorkspace,
      maxAttempts: Math.max(settings.maxAttempts, least),
    })
    for (const box of BOXES) mkdirSync(path.join(this.directory, box), { recursive: true })
    writeFileSync(this.settingsFile, JSON.stringify(shared))
  }

  /** The settings of a call in `directory`; undefined if the run is over. */
  settingsFor(directory: string): CallSettings | undefined {
    try {
      const { directory: base, ...shared } = sharedSettings.parse(
        JSON.parse(readFileSync(this.settingsFile, 'utf8')),
      )
      const own = { command: 'apply', init: 'false', 'working-directory': directory }
      const rebuiltBySuite = notesOn(this.directory, 'rebuilds', directory)
      const stack = placeOf(directory, base)
      return {
        ...{ ...parseSettings(own, shared.root), ...shared, ...forStack(stack.name, shared) },
        ...{ rebuiltBySuite, stack, base, openedAt: statSync(this.settingsFile).mtimeMs },
      }
    } catch {
      return undefined
    }
  }

  send({ record, ...rest }: Omit<CallReport, 'stack'>, settings: CallSettings): RunRecord {
    const moved = atHome(record, settings, settings.base)
    this.put('reports', {
      ...rest,
      record: { ...moved, plan: null, outputs: {} },
      stack: settings.stack.name,
    })
    // The run may have been killed.
    if (existsSync(this.directory)) noteSpacedSecrets(this.directory, rest.secrets)
    return moved
  }

  sendStack(stack: StackRecord): void {
    this.put('stacks', stack)
  }

  /**
   * To be called before Terraform starts, since a call that is killed sends nothing more. Returns
   * the function by which the call says what it has left.
   */
  openTrace(id: string, { root, stack }: CallSettings): (left: Left) => void {
    const call = { id, directory: relativePath(root, stack.home) }
    this.put('traces', { ...call, ...NOTHING_LEFT, hazards: [UNSEEN_END] })
    return (left) => {
      this.put('traces', { ...call, ...left, isOver: true })
      noteFailedUnit(this.directory, stack, left)
    }
  }

  receiveTraces(): Trace[] {
    return this.take('traces').map((trace) => traceSchema.parse(trace))
  }

  /** The reports sent since the last time, oldest first. */
  receive(): CallReport[] {
    return this.take('reports').map((report) => callReport.parse(report))
  }

  receiveStacks(): StackRecord[] {
    // The same build wrote them.
    return this.take('stacks') as StackRecord[]
  }

  private put(box: Box, message: object): void {
    const file = path.join(this.directory, box, `${Date.now()}-${randomUUID()}`)
    try {
      writeFileSync(file, stringifyJson(message), { mode: 0o600 })
      renameSync(file, `${file}.json`)
    } catch {
      // The run was killed. The suite must still get Terraform's own result.
    }
  }

  private take(box: Box): unknown[] {
    const names = readdirSync(path.join(this.directory, box)).filter((one) => one.endsWith('.json'))
    return names.sort().map((name) => {
      const file = path.join(this.directory, box, name)
      const text = readFileSync(file, 'utf8')
      rmSync(file)
      return parseJson(text)
    })
  }
}
