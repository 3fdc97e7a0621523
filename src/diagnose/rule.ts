import { mapValues } from 'es-toolkit/object'
import { advice, type RuleAdvice } from '../messages/advice.js'
import type { Change, Circumstances, Classification, FailureClass } from './types.js'

/**
 * When a rule is tried. Terraform wraps a provider's error, which wraps an SDK's, which wraps an
 * API's, so one message often matches several rules, and the most telling has to win.
 *
 * - `verdict`: Terraform's own word on the whole diagnostic, whatever error it goes on to quote.
 * - `cause`: wording that names the cause, even under a misleading status code.
 * - `symptom`: a status code or a network error, which counts only if no cause is named.
 * - `hint`: vague wording, which is better than nothing.
 */
export const TIERS = ['verdict', 'cause', 'symptom', 'hint'] as const
export type Tier = (typeof TIERS)[number]

export type RulePhase = NonNullable<Circumstances['phase']> | 'unknown'

/** What a rule may ask about an error, besides its text. */
export interface Setting {
  phase: RulePhase
  /** The operation that failed, by the run's events or by the error's own words. */
  operation: Change | undefined
  hasAddress: boolean
  isRefresh?: boolean
  /** The error is from a create, while the provider was reading that resource's own object. */
  isReadBack: boolean
}

/**
 * A built-in rule. Its patterns see the message on one line, with names blanked out (see
 * `wording.ts`). Every repeat in a pattern must have an upper bound.
 */
export interface Rule {
  id: string
  class: Exclude<FailureClass, 'unknown'>
  /** `cause` unless given. */
  tier?: Tier
  reason: string
  advice: RuleAdvice
  /** Replaces `advice` if a delete or a refresh failed. */
  adviceOnDelete?: RuleAdvice
  /** The advice is to set `max-stages`. */
  advisesStages?: true
  /** For a permanent error whose cause lies in the configuration, or lasts for days. */
  isCertain?: true
  /** At least one of these must match. */
  match: readonly RegExp[]
  /** This must match too. It sees the message with its names, so it can check a host or a kind. */
  given?: RegExp
  /** This must not match. */
  unless?: RegExp
  /** The rule holds only in these phases. A saved log often leaves the phase `unknown`. */
  phases?: readonly RulePhase[]
  /** The rule applies only if this returns true. */
  when?: (setting: Setting) => boolean
}

/** A rule as its file has it, under its id. */
export type RuleBody = Omit<Rule, 'id' | 'match'> & { match: RegExp | RegExp[] }

/** The rules for one vendor or topic, most specific first. */
export function ruleSet(title: string, bodies: Record<string, RuleBody>) {
  const rules: Rule[] = Object.entries(bodies).map(([id, body]) => {
    return { id, ...body, match: [body.match].flat() }
  })
  return { title, rules }
}

export function inTier(tier: Tier, bodies: Record<string, RuleBody>): Record<string, RuleBody> {
  return mapValues(bodies, (body) => ({ ...body, tier }))
}

export interface Matcher {
  test(text: string): boolean
}

/** A rule from the user's rules file. Its `message` is tested with names left in. */
export interface UserRule extends Pick<Rule, 'id' | 'class' | 'reason' | 'advice'> {
  message: Matcher
  resourceType?: Matcher
  address?: Matcher
}

export function classificationOf(
  rule: Pick<Rule, 'id' | 'reason' | 'advice' | 'isCertain'> & { class: FailureClass },
  given = rule.advice,
): Classification {
  const { id, reason, isCertain } = rule
  return { class: rule.class, rule: id, reason, advice: advice('by-rule', given), isCertain }
}
