// Lists objects with `terraform query`, which takes no lock and writes no state. Its output has
// values of objects outside the stack, so it is never shown or kept in a file.
import { readdirSync } from 'node:fs'
import { isRecord, numberAt, parseJson, textAt, valueAt } from '../support/json.js'
import { describeDiagnostic, type Cli, type Result } from './cli/cli.js'
import type { UiEvent } from './events/events.js'
import { spell } from './hcl/json-syntax.js'
import { isImportFile, withBlocks } from './plan/import-file.js'

export interface ListRequest {
  type: string
  /** Such as `aws.east`. */
  provider: string
  /** The provider has no block, so a block in one of the user's query files would configure it. */
  isProviderImplied: boolean
  arguments: Record<string, unknown>
}

export interface ListedObject {
  identity: Record<string, unknown>
  values: Record<string, unknown>
}

export interface List {
  objects: ListedObject[]
  /** Why the list may be incomplete. */
  gap?: string
}

/** Terraform silently truncates a list at its `limit`. */
export const MOST_LISTED = 2000
const QUERY_FILE = /\.tfquery\.(hcl|json)$/

/** One list for each request, in order. Results of the user's own `list` blocks are ignored. */
export async function runQuery(
  cli: Cli,
  requests: readonly ListRequest[],
  variables: readonly string[],
  until: AbortSignal,
): Promise<List[]> {
  const lists = requests.map((request, index) => new ListReader(request, `tf_recover_${index}`))
  const onEvent = (event: UiEvent) => {
    if (event.type !== 'other') return
    const payload = valueAt(parseJson(event.raw), event.kind)
    lists.find(({ address }) => address === textAt(payload, 'address'))?.read(event.kind, payload)
  }
  const hasUsersFiles = readdirSync(cli.directory).some(
    (name) => QUERY_FILE.test(name) && !isImportFile(name),
  )
  const options = { until, canBeCutOff: () => true, isPrivate: true }
  const run = () => cli.stream(['query', '-json', ...variables], onEvent, options)
  const blocks = lists.map(({ block }) => block)
  const result = await withBlocks(cli.directory, 'tfquery.hcl', blocks, run)
  if (result.loss) throw result.loss
  until.throwIfAborted()
  return lists.map((list) =>
    hasUsersFiles && list.request.isProviderImplied
      ? { objects: [], gap: 'its provider has no block, and a query file may give it one' }
      : list.end(result),
  )
}

class ListReader {
  readonly address: string
  private readonly objects: ListedObject[] = []
  private total: number | undefined

  constructor(
    readonly request: ListRequest,
    private readonly name: string,
  ) {
    this.address = `list.${request.type}.${name}`
  }

  get block(): string {
    const { type, provider, arguments: given } = this.request
    const config = Object.entries(given).map(([key, value]) => `  ${key} = ${spell(value)}`)
    const lines = [`provider = ${provider}`, 'include_resource = true', `limit = ${MOST_LISTED}`]
    if (config.length > 0) lines.push('config {', ...config, '}')
    return `list "${type}" "${this.name}" {\n  ${lines.join('\n  ')}\n}`
  }

  read(kind: string, payload: unknown): void {
    if (kind === 'list_complete') this.total = numberAt(payload, 'total')
    if (kind !== 'list_resource_found') return
    const [identity, values] = [valueAt(payload, 'identity'), valueAt(payload, 'resource_object')]
    if (isRecord(identity) && isRecord(values)) this.objects.push({ identity, values })
  }

  end(result: Result): List {
    return { objects: this.objects, gap: this.gapIn(result) }
  }

  private gapIn({ errors, withheld }: Result): string | undefined {
    const said = withheld.flatMap((event) => (event.type === 'diagnostic' ? event.diagnostic : []))
    // A provider may give a warning in place of an object.
    const complaint =
      said.find(({ address }) => address === this.address) ??
      errors.find(({ address }) => !address?.startsWith('list.'))
    if (complaint) return describeDiagnostic(complaint)
    if (this.total !== this.objects.length) return 'Terraform did not give all of it'
    return this.total < MOST_LISTED ? undefined : `it was cut off at ${MOST_LISTED} objects`
  }
}
