// What a platform may ask Terraform. The engine answers with plans that take no lock and write nothing.
import type { ResourceChange } from '../terraform/plan/plan.js'
import type { TimeSpan } from './observation.js'
import type { Status } from './readiness-rule.js'

export interface ReadRequest {
  address: string
  /** Needed only if state has no object at the address. */
  importId: string | undefined
  /** Nothing has said that it exists. */
  isGuess?: boolean
}

export type Reading =
  | {
      kind: 'found'
      values: Record<string, unknown>
      answer?: Answer
      /** What a plan would do to the object once it is imported. Undefined if it is in state. */
      preview(): Promise<Preview | undefined>
    }
  | { kind: 'absent' }
  | { kind: 'unread'; reason: string; isPassing?: boolean }

/** What the API itself said of the object, as its provider's HTTP log shows. */
export interface Answer {
  /** Undefined if it has none, or none that is understood. */
  status: Status | undefined
  /** Why it has failed or is degraded, in the API's words. */
  reason?: string
  /** The status is known to leave ready for as long as an update goes on. */
  showsUpdates: boolean
  createdAt: TimeSpan | undefined
  /** It has no field that could be a status. */
  hasNoStatus: boolean
}

export interface Preview {
  change: ResourceChange
  /** The object has each configured value that its provider can read. */
  matches: boolean
}

/** A data source, which is read through the provider of the resource at `address`. */
export interface Lookup {
  address: string
  type: string
  arguments: Record<string, string>
}

/** One object, read in two ways. */
export interface Views {
  /** Unlike a refresh, it has no value that only state remembers. */
  imported: unknown
  refreshed: unknown
}

export interface Reader {
  /** Whether an object can be read before it is in state. */
  previewsImports: boolean
  /** One reading for each, in order. However many they are, they share their plans. */
  read(wanted: readonly ReadRequest[], signal: AbortSignal): Promise<Reading[]>
  /**
   * Reads the object that state has at `address` by an import of `id` too. Undefined if it cannot be
   * read or imported, or the import cannot be previewed.
   */
  readAfresh(address: string, id: string, signal: AbortSignal): Promise<Views | undefined>
  /** Whether the provider alone sets an attribute of this type. */
  computedOf(type: string): Promise<(attribute: string) => boolean>
  /** The type's identity schema, if it has one and the engine can import by it. */
  identityOf(type: string): Promise<unknown>
  /** The values of data sources with no arguments, read through the provider of a resource. */
  readData(address: string, types: readonly string[]): Promise<unknown[]>
  /** The values of each as they are now, from one plan. Undefined for one that cannot be read. */
  lookUp(wanted: readonly Lookup[]): Promise<unknown[]>
}
