/** Which attribute of a resource is its status, and what its values mean. Case is ignored. */
export interface StatusRule {
  /** Such as `status`, or `status[0].state`. */
  attribute: string
  ready: readonly string[]
  failed?: readonly string[]
  deleting?: readonly string[]
  /** The service still lists the object, but only as a record of its deletion. */
  gone?: readonly string[]
}

export type Meaning = 'ready' | 'pending' | 'failed' | 'deleting' | 'gone'

/** What an object's status was read to be. */
export interface Status {
  attribute: string
  /** As the provider wrote it. */
  value: string
  meaning: Meaning
}

/** The form of `attribute`: names joined by dots, each with an optional index. */
export const ATTRIBUTE_PATH = /^[A-Za-z_][\w-]*(?:\.[\w-]+|\[\d+\])*$/

/** The attributes that are taken for a status where no record names one. */
export const STATUS_ATTRIBUTES = ['status', 'state', 'provisioning_state']
