import { isDeepStrictEqual } from 'node:util'
import { union } from 'es-toolkit/array'
import { advice } from '../../messages/advice.js'
import { childrenOf, isList, isRecord, scalarsOf, textAt, valueAt } from '../../support/json.js'
import { listSome } from '../../support/text.js'
import { isDuring, type LiveObject, type Observation, type TimeSpan } from '../observation.js'
import type { Answer, Preview, Reading } from '../reader.js'
import type { Status } from '../readiness-rule.js'
import type { TypeRecord } from '../records/record.js'
import type { Subject, Target } from '../target.js'
import type { AzureOperation } from './azure/operation.js'
import type { GoogleOperations, OperationOutcome } from './google/operations.js'
import { endsInName, namingDifferences } from './import-ids.js'
import { createdAtOf } from './status/created-at.js'
import { statusOf, worstOf, type IsComputed } from './status/status.js'

type Found = Extract<Reading, { kind: 'found' }>

/** Besides a type's own key, these say where an object of any provider is. */
const PLACES = ['region', 'project', 'location', 'zone', 'resource_group_name', 'account_id']

const IF_FAILED = {
  new: 'replace-failed-object',
  absent: 'repair-or-delete-object',
  old: 'repair-object',
} as const

/** Says what the values that a provider reads, one time after another, mean for one resource. */
export class CloudObserver {
  private first: { values: Found['values']; createdAt: TimeSpan | undefined } | undefined
  private matches: boolean | undefined
  private preview: Preview | undefined
  private hasStatus = false

  constructor(
    private readonly subject: Subject,
    private readonly names: Pick<Target, 'name' | 'label'>,
    private readonly identity: Record<string, unknown> | undefined,
    private readonly record: TypeRecord,
    private readonly operation?: AzureOperation,
    private readonly operations?: GoogleOperations,
  ) {}

  async observationOf(
    reading: Found,
    isComputed: IsComputed,
    signal = new AbortController().signal,
  ): Promise<Observation> {
    const { subject, names } = this
    const { type, recorded } = subject
    const { values } = reading
    const others = recorded === 'absent' ? this.otherNames(values) : []
    if (others.length > 0) {
      const reason = `its import ID leads to an object with a different ${listSome(others)}`
      return { kind: 'unknown', reason, isOfAnother: true }
    }
    const answer = this.usable(reading.answer)
    const outcome = await this.outcome(values, signal)
    const status = worstOf([this.ownStatus(values, isComputed) ?? answer?.status, outcome.status])
    if (status?.meaning === 'gone') return { kind: 'absent' }
    const listedAs = subject.search?.kind === 'found' ? subject.search.createdAt : undefined
    // An object may go back to ready after an update that has failed.
    if (recorded === 'old' && status?.meaning === 'ready' && outcome.isUnseen) {
      const { problem } = outcome
      if (!problem)
        return { kind: 'unknown', reason: 'the cloud lists no operation for this change' }
      const isPassing = subject.earlierTries === undefined
      return { kind: 'unknown', reason: `its operations cannot be read: ${problem}`, isPassing }
    }
    const createdAt =
      createdAtOf(type, values, isComputed) ?? answer?.createdAt ?? outcome.createdAt ?? listedAs
    const cause = answer?.reason ?? outcome.reason
    const why = status?.meaning !== 'ready' && cause ? ` (${cause})` : ''
    const shown = status && `${status.attribute} is ${JSON.stringify(status.value)}${why}`
    const time = createdAt && new Date(createdAt.earliest).toISOString().replace('.000', '')
    const facts = [time ? `${names.label} was created at ${time}.` : `${names.label} exists.`]
    if (shown) facts.push(`Its ${shown}.`)
    if (outcome.problem) facts.push(`Its operations cannot be read: ${outcome.problem}.`)
    if (status?.meaning === 'deleting') return { kind: 'deleting', ...names, facts }

    // A status that has gone blank, or taken a value of unknown meaning, is not a ready one.
    const readiness = status?.meaning ?? (this.hasStatus ? 'pending' : undefined)
    this.hasStatus = readiness !== undefined
    const isFirst = !this.first
    this.first ??= { values, createdAt }
    // Comparing takes another Terraform process, so it is skipped while the object stays pending.
    if (isFirst || readiness !== 'pending') this.matches = await this.compare(reading, isComputed)
    const isOfCreate = recorded === 'absent' && this.isOfCreate(createdAt, readiness)
    const isRecreated =
      createdAt && this.first.createdAt && createdAt.earliest !== this.first.createdAt.earliest
    const id = textAt(values, 'id') ?? names.name.name
    const uid = [type, id, textAt(values, 'region'), isRecreated && createdAt.earliest]
    const object: LiveObject = {
      origin: recorded === 'new' || isOfCreate ? 'this-run' : 'unknown',
      uid: uid.filter(Boolean).join(' '),
      createdAt,
      readiness,
      hasNoStatus: readiness === undefined && answer?.hasNoStatus,
      matchesConfiguration: this.matches,
      unusable:
        status?.meaning === 'failed'
          ? { reason: `its ${shown ?? ''}`, advice: advice(IF_FAILED[recorded ?? 'old']) }
          : undefined,
      isProvidersView: true,
      preview: this.preview?.change,
      facts,
    }
    return { kind: 'present', object }
  }

  /** For an object that a read does not find. A create that fails may take its object away. */
  async absence(signal: AbortSignal): Promise<Observation> {
    const { status, reason } = this.first ? await this.outcome(this.first.values, signal) : {}
    if (status?.meaning !== 'failed') return { kind: 'absent' }
    return { kind: 'absent', cause: `its operation has failed${reason ? ` (${reason})` : ''}` }
  }

  /** Whether an object that state lacks was made by this run's create. That takes two of: an accepted create, a fitting creation time, matching values. */
  private isOfCreate(createdAt: TimeSpan | undefined, readiness: LiveObject['readiness']): boolean {
    const { hasMadeObject = false, hasFailed = false } = this.operation ?? {}
    // If the create failed and the object is healthy, someone else may have created it since.
    const isAccepted = hasMadeObject && (!hasFailed || readiness === 'failed')
    const matches = this.matches === true
    if (!createdAt) return isAccepted && (matches || lacksOnlyBlocks(this.preview))
    return isDuring(createdAt, this.subject.unanswered) && (isAccepted || matches)
  }

  private async outcome(values: Found['values'], signal: AbortSignal): Promise<OperationOutcome> {
    // The user's rule alone says when it is ready, and an update that has failed may be made again.
    const isMoot = this.record.isStatusGiven === true || this.hasUpdateFailed
    return (isMoot ? undefined : await this.operations?.outcome(values, signal)) ?? {}
  }

  private ownStatus(values: Found['values'], isComputed: IsComputed): Status | undefined {
    const status = statusOf(this.record, values, isComputed)
    return !this.record.isStatusGiven && this.hidesFailure(status) ? undefined : status
  }

  private get hasUpdateFailed(): boolean {
    return this.subject.recorded === 'old' && this.operation?.hasFailed === true
  }

  /** After an update has failed, a ready status is that of another operation. */
  private hidesFailure(status: Status | undefined): boolean {
    return this.hasUpdateFailed && (status?.meaning === 'ready' || status?.meaning === 'pending')
  }

  /** The answer, without a status that could pass for ready when the object is not. */
  private usable(answer: Answer | undefined): Answer | undefined {
    const { isStatusGiven, isStatusMisleading } = this.record
    const isMisleading = isStatusMisleading && /^stat(us|e)$/.test(answer?.status?.attribute ?? '')
    // A status that was seen to be pending does follow this update, so its "ready" can be trusted.
    const mayHideUpdate =
      this.subject.recorded === 'old' &&
      answer?.status?.meaning === 'ready' &&
      !answer.showsUpdates &&
      !this.hasStatus
    const hidesFailure = this.hidesFailure(answer?.status)
    const isOverruled = [isStatusGiven, isMisleading, mayHideUpdate, hidesFailure].includes(true)
    return answer && isOverruled ? { ...answer, status: undefined, hasNoStatus: false } : answer
  }

  /** What names the object that was found, where it is not what the configuration has. */
  private otherNames(found: Found['values']): string[] {
    const { subject, identity = {} } = this
    const differs = (name: string) => {
      const [planned, live] = [subject.values, found].map((values) =>
        scalarsOf(valueAt(values, name)).join().toLowerCase().replaceAll(' ', ''),
      )
      // A provider may give a path or a URL for what was configured as a name.
      return planned && live && !endsInName(live, planned) && !endsInName(planned, live)
    }
    const names = [...Object.keys(identity), ...PLACES].filter(differs)
    return union(namingDifferences(subject, this.record, found), names)
  }

  private async compare(reading: Found, isComputed: IsComputed): Promise<boolean | undefined> {
    const { recorded, values: saved } = this.subject
    if (recorded === 'absent') {
      this.preview = (await reading.preview()) ?? this.preview
      return this.preview?.matches
    }
    // State may hold the unapplied values of a failed update, so comparing with it proves nothing.
    if (recorded !== 'new') return undefined
    // A create may have stopped short of some arguments. Those that it had set must still be so.
    return childrenOf(this.first?.values).every(
      ([name, value]) =>
        isComputed(String(name)) ||
        scalarsOf(value).length === 0 ||
        !isDeepStrictEqual(value, valueAt(saved, name)) ||
        isDeepStrictEqual(value, valueAt(reading.values, name)),
    )
  }
}

/** Whether an object differs from its configuration only in whole blocks, which a create may add last. */
function lacksOnlyBlocks(preview: Preview | undefined): boolean {
  if (preview?.change.action !== 'update') return false
  const { before, after } = preview.change
  return childrenOf(after).every(([name, wanted]) => {
    const live = valueAt(before, name)
    const isBlocks = isList(wanted) && wanted.every(isRecord)
    const isLacking = isBlocks && childrenOf(live).length === 0
    return name === 'timeouts' || isLacking || isDeepStrictEqual(wanted, live)
  })
}
