/** A state lock, as the error of a command that ran into it describes it. */
export interface HeldLock {
  id: string
  /** `user@host`, by the holder's own word. These three are undefined if the backend does not say. */
  who?: string
  operation?: string
  /** In epoch milliseconds. */
  created?: number
}

/** Undefined if the message names no lock. */
export function lockIn(message: string): HeldLock | undefined {
  const info = message.slice(message.lastIndexOf('Lock Info:'))
  const field = (name: string, value = '\\S+') =>
    new RegExp(`\\b${name}: +(${value})`).exec(info)?.[1]
  const id = field('ID')
  // The `http` backend of older engines gives the details of the lock that was turned away.
  const named = /state already locked:\s+ID=(\S+)/.exec(message)?.[1]
  if (named !== undefined && named !== id) return { id: named }
  if (id === undefined) return undefined
  const [date, time, zone = 'Z'] =
    field('Created', '\\S+ [\\d:.]+(?: [+-]\\d{4})?')?.split(' ') ?? []
  const at = Date.parse(`${date ?? ''}T${time ?? ''}${zone}`)
  return { id, who: field('Who'), operation: field('Operation'), created: at > 0 ? at : undefined }
}
