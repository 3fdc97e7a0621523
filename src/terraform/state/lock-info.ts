/** A state lock, as the error of a command that ran into it describes it. */
export interface HeldLock {
  id: string
  /** `user@host`, as the holder reported it. This and the next two depend on the backend. */
  who?: string
  operation?: string
  /** In epoch milliseconds. */
  created?: number
}

/**
 * These backends do not record the holder: their `Lock Info` describes the rejected request. HCP
 * Terraform's `ORGANIZATION/WORKSPACE` is not a usable ID either, since every lock there has it.
 */
const NAMELESS = ['pg', 'remote', 'cloud']

/**
 * Those backends' messages, for when `init` has not yet recorded the backend's type, and the `http`
 * backend's messages for a response that does not describe the holder.
 */
const OF_THE_REQUEST = [
  /Workspace is already locked:|locked for workspace creation:|lock state in Postgres/,
  /already locked \(lock ID:/,
  /state already locked(?:, failed to|: ID=(?: |$))/,
]

/** Undefined if the message does not name the lock that is held. `backend` is the backend's type. */
export function lockIn(message: string, backend = ''): HeldLock | undefined {
  const unwrapped = message.replace(/\s+/g, ' ')
  if (NAMELESS.includes(backend) || OF_THE_REQUEST.some((one) => one.test(unwrapped)))
    return undefined
  const info = message.slice(message.lastIndexOf('Lock Info:'))
  const field = (name: string, value = '\\S+') =>
    new RegExp(`\\b${name}: +(${value})`).exec(info)?.[1]
  const id = field('ID')
  // In older versions, the `http` backend's `Lock Info` describes the rejected request.
  const named = /state already locked:\s+ID=(\S+)/.exec(message)?.[1]
  if (named !== undefined && named !== id) return { id: named }
  if (id === undefined) return undefined
  const [date, time, zone = 'Z'] =
    field('Created', '\\S+ [\\d:.]+(?: [+-]\\d{4})?')?.split(' ') ?? []
  const at = Date.parse(`${date ?? ''}T${time ?? ''}${zone}`)
  return { id, who: field('Who'), operation: field('Operation'), created: at > 0 ? at : undefined }
}
