import type { Advice } from '../messages/advice.js'

/**
 * - `rank`: of several errors in one diagnostic, the one with the lowest decides.
 * - `passes`: running the same command again later can succeed, with nothing else changed.
 * - `isAnswer`: a rule of this class has recognised what the API answered to the request.
 */
export const CLASSES = {
  'pending-deletion': { rank: 8, passes: true, isAnswer: true },
  'already-exists': { rank: 6, passes: false, isAnswer: true },
  'wait-timeout': { rank: 7, passes: false, isAnswer: false },
  'field-conflict': { rank: 5, passes: false, isAnswer: true },
  'write-conflict': { rank: 12, passes: true, isAnswer: true },
  'not-ready': { rank: 10, passes: true, isAnswer: true },
  throttled: { rank: 11, passes: true, isAnswer: true },
  transient: { rank: 13, passes: true, isAnswer: false },
  'needs-replan': { rank: 14, passes: true, isAnswer: true },
  'state-lock': { rank: 9, passes: true, isAnswer: false },
  'state-unsaved': { rank: 1, passes: false, isAnswer: false },
  'stale-plan': { rank: 3, passes: false, isAnswer: false },
  permanent: { rank: 2, passes: false, isAnswer: true },
  unknown: { rank: 4, passes: false, isAnswer: false },
}
export type FailureClass = keyof typeof CLASSES
export const FAILURE_CLASSES = Object.keys(CLASSES) as FailureClass[]

export function curedByWaiting(failureClass: FailureClass): boolean {
  return CLASSES[failureClass].passes
}

/** Whether no recovery exists for an error of this class. */
export function isFinal(failureClass: FailureClass): boolean {
  return failureClass === 'permanent' || failureClass === 'unknown'
}

/**
 * What a write that failed did to its object. It was `refused` if the API turned it away or never
 * got it, and `accepted` if the API took it and a later step failed.
 */
export type Effect = 'refused' | 'accepted' | 'unknown'

/** One error or warning from Terraform, whether it came from the JSON stream or from text. */
export interface Diagnostic {
  severity: 'error' | 'warning'
  summary: string
  detail: string
  /** Terraform's original detail, if `detail` omits possible secrets. Only rules may read it. */
  unshownDetail?: string
  /** The resource instance, such as `module.dns.kubernetes_config_map.this["a"]`. */
  address?: string
  /** `file` is relative to the Terraform directory. */
  range?: { file: string; line: number; endLine: number }
  /** For an error with no address: the head of the block that `range` is in, such as `output "url"`. */
  context?: string
}

/** What is known about a diagnostic besides its own text. */
export interface Circumstances {
  phase?: 'init' | 'plan' | 'apply'
  /** For a log that names the resource's type but not its address. */
  resourceType?: string
  /** The operation that failed. If undefined, the error's own words tell. */
  operation?: Change
  /** A log shows that this delete or update was the only one of its run. */
  isOnlyChange?: boolean
  /** A log shows that the resource is in state, and was being refreshed. */
  isRefresh?: boolean
  /** The same address was destroyed earlier in this run. */
  justDestroyed?: boolean
  /** What this run has just made, changed or deleted, the latest last. */
  fresh?: readonly Fresh[]
  /** The data source, ephemeral value or resource in this run that configures the provider. */
  providerSource?: string
}

export type Change = 'create' | 'update' | 'delete'

export function changeOf(action: string | undefined): Change | undefined {
  return action === 'create' || action === 'update' || action === 'delete' ? action : undefined
}

/** An `identity` is a principal, a `grant` gives permissions, and a `switch` enables an API. */
export type GrantKind = 'identity' | 'grant' | 'switch'

/** The principals that a grant applies to. Their names are somewhere in `text`. */
export interface Grantees {
  vendor: 'aws' | 'google' | 'azure' | 'kubernetes'
  text: string
}

export interface Fresh {
  address: string
  type: string
  change: Change
  /** Undefined for an ordinary object. */
  kind?: GrantKind
  /** Its name and its ID, as an error might spell them. */
  names: readonly string[]
  /** Undefined if the grant may apply to anyone. */
  grantees?: Grantees
  /**
   * The failed resource, or its provider, depends on this one. If this one was deleted, it may have
   * used the failed resource.
   */
  isNeeded: boolean
}

export interface Classification {
  class: FailureClass
  /** The id of the rule that matched, or `unknown`. */
  rule: string
  /** The cause, in one plain sentence. */
  reason: string
  /** What a person should do about it, or do so that it does not come back. */
  advice: Advice
  /** The address whose recent change explains the error, if circumstances decided the class. */
  cause?: string
  /** No wait or retry can cure the error. Other permanent errors merely show no sign of passing. */
  isCertain?: boolean
}

/** Classifies one diagnostic, with the user's rules tried before the built-in ones. */
export type Classifier = (diagnostic: Diagnostic, circumstances?: Circumstances) => Classification
