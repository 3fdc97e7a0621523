// The AWS provider cannot read an ElastiCache object that is at work. A cluster's read fails, for
// lack of its nodes' addresses or its tags, and a replication group's waits until the group is
// available. The log has the status all the same. With no values there is no ARN to go by, only a
// name, so such an answer can show that an object is not ready, and never that it is.
import { textAt } from '../../../support/json.js'
import type { Reading } from '../../reader.js'
import { answerOf } from './answer.js'
import { Responses } from './responses.js'

const GROUP = 'aws_elasticache_replication_group'
const NAMES = new Map([
  ['aws_elasticache_cluster', { argument: 'cluster_id', field: 'CacheClusterId' }],
  [GROUP, { argument: 'replication_group_id', field: 'ReplicationGroupId' }],
])

interface Sought {
  type: string
  name: string
  region: string | undefined
}

export class UnfinishedReads {
  private readonly responses = new Responses()
  private readonly sought = new Map<string, Sought>()
  private readonly stuck = new AbortController()
  /** Aborts once a read is seen to wait for its object. */
  readonly signal = this.stuck.signal

  /** `id` is the one in state, or an import ID, which may end in `@REGION`. */
  expect(address: string, type: string, id: string | undefined, region?: string): void {
    const [name, given = region] = id?.split('@') ?? []
    if (name && NAMES.has(type)) {
      this.sought.set(address, { type, name: name.toLowerCase(), region: given })
    }
  }

  read(line: string): void {
    // A later answer could take away the reading for which the plan was interrupted.
    if (this.sought.size === 0 || this.signal.aborted) return
    const before = this.responses.all.length
    this.responses.read(line)
    if (this.responses.all.length === before) return
    const isWaiting = [...this.sought].some(
      ([address, { type }]) => type === GROUP && this.readingOf(address),
    )
    if (isWaiting)
      this.stuck.abort(
        new Error('the read was stopped, because another object in the same plan is not ready'),
      )
  }

  /** Undefined unless the log shows that the object is at work, or has failed. */
  readingOf(address: string): Reading | undefined {
    const sought = this.sought.get(address)
    const names = NAMES.get(sought?.type ?? '')
    if (!sought || !names) return undefined
    const { type, name, region } = sought
    const arns = new Set(
      this.responses.all
        .filter((one) => one.type === type && textAt(one.body, names.field) === name)
        .flatMap(({ body }) => textAt(body, 'ARN') ?? [])
        .filter((arn) => region === undefined || arn.split(':')[3] === region),
    )
    const [arn] = arns
    const answer = arns.size === 1 ? answerOf(this.responses, type, { arn }) : undefined
    const meaning = answer?.status?.meaning
    if (meaning !== 'pending' && meaning !== 'failed') return undefined
    const values = { id: name, [names.argument]: name, region }
    return { kind: 'found', values, answer, preview: () => Promise.resolve(undefined) }
  }
}
