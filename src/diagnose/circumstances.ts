// What a run has just done says more about an error than its text. The same "access denied" is
// hopeless in one run, and gone in ten seconds in another.
import { mentions } from './attribute.js'
import { CHANGED_PROVIDER, FRESH_GRANT, FRESH_OBJECT } from './rules/outcomes.js'
import { anyOf } from './rules/vocabulary.js'
import type { Circumstances, Classification, Fresh } from './types.js'
import { withoutNames } from './wording.js'

const DENIED = anyOf(
  /denied|forbidden|not ?authori[sz]ed|Unauthorized[A-Z]|Authorization(?:Failed|Failure|Error|Permission)|not_authorized|\b403\b/,
  /(?:does not|doesn't|do not|don't) have .{0,60}(?:permission|authorization|access)|(?:insufficient|missing|lacks?) .{0,40}(?:privileges|permissions?)|(?:proper|required|necessary) permissions?/,
)
const BAD_IDENTITY = anyOf(
  /invalid (?:\w{1,20} ){0,2}(?:principal|role|instance profile|service account|identity)|Invalid(?:Role|Principal)|PrincipalNotFound|invalid.{0,20}\b(?:role|principal) ?(?:arn|id|name)/,
  /(?:cannot|could not|unable to|failed to) (?:be )?assume|unable to (?:validate|access|verify)|trust (?:policy|relationship)/,
  /\b(?:role|principal|service account|instance profile|identity|member)\b.{0,160}(?:is invalid|not valid|does not exist|not found|(?:cannot|could not) be found)/,
)
const SWITCHED_OFF = anyOf(
  /has not been used in project|SERVICE_DISABLED|accessNotConfigured|API .{0,60}(?:not enabled|is disabled)/,
  /SubscriptionRegistration|not registered to use|is not subscribed|no handler for route/,
)
const UNAUTHORIZED = anyOf(
  /\bUnauthori[sz]ed\b|\b401\b|unauthenticated|provide credentials|must be logged in|authentication ?(?:failed|required)/,
  /invalid[ _]?(?:client ?|authentication ?|access ?)?token|token .{0,40}is invalid|UnrecognizedClient|InvalidAccessKeyId|AuthFailure|Bad credentials/,
)
const EXPIRED =
  /(?:token|credentials?|session|signature|lease|JWT).{0,60}expired|expired.{0,20}(?:token|credential|session)/i
/** Kubernetes takes a request with an empty token for this user's. */
const ANONYMOUS = 'system:anonymous'
/** No grant outranks these. */
const BARRED = anyOf(
  /explicit deny|service control policy|organization policy|admission webhook|exceeded quota/,
  /because of (?:the|a) deny assignment|DenyAssignmentAuthorizationFailed|RequestDisallowedBy|ScopeLocked/,
  /ForbiddenBy(?:Firewall|Connection)|(?:client|IP) address .{0,40}not (?:authorized|allowed)|\bbilling\b.{0,80}(?:enabled|disabled)/,
)
/** These name a cause of their own, though the same text often says "forbidden" or "not found". */
const CONCLUSIVE = [
  'quota-exceeded',
  'cooling-off',
  'deletion-protected',
  'name-unavailable',
  'still-referenced',
  'network-certificate',
  'kubernetes-admission-denied',
  'kubernetes-api-removed',
  'kubernetes-invalid',
  'kubernetes-workload-failed',
  'helm-chart',
  'aws-bucket-name-taken',
  'aws-scheduled-for-deletion',
  'azure-name-taken',
  'azure-soft-deleted',
  'google-name-reserved',
  'google-organization-policy',
  'google-zero-quota',
]
const NOT_FOUND =
  /not[ _]?found|NoSuch[A-Z]|(?:does not|doesn't|do not) exist|(?:could not|couldn't|cannot|unable to) (?:be )?(?:found|find)|\b404\b|returned no results|empty result|no matching /i
const UNCONFIGURED = ['kubernetes-unconfigured', 'kubernetes-default-host', 'vault-unconfigured']
/** A shorter name is in every text. */
const SHORTEST_NAME = 3

/** Whether circumstances can say more than an error's text has. */
export function isOpen(byText: Classification): boolean {
  const isVague = ['permanent', 'unknown', 'not-ready'].includes(byText.class)
  return isVague && !CONCLUSIVE.includes(byText.rule)
}

/** `byText` unless the circumstances say better. `message` is on one line. */
export function inCircumstances(
  byText: Classification,
  message: string,
  { fresh = [], providerSource, phase }: Circumstances,
): Classification {
  if (!isOpen(byText) || (fresh.length === 0 && !providerSource)) return byText
  const wording = withoutNames(message)
  const isLapsed = EXPIRED.test(wording) || message.includes(ANONYMOUS)
  const isUnauthorized = UNAUTHORIZED.test(wording)
  const isBarred = isLapsed || BARRED.test(wording)
  const grants = isBarred ? [] : grantsFor(wording, isUnauthorized, fresh)
  const named = (some: readonly Fresh[]) => some.filter((one) => isNamedIn(message, one))
  if (grants.length > 0) {
    // The one that the error names, or else the latest, which has had the least time.
    const [cause = grants.at(-1)] = named(grants).filter(({ kind }) => kind !== 'identity')
    return because(FRESH_GRANT, cause?.address)
  }
  const [made] = NOT_FOUND.test(wording) ? named(fresh.filter(({ isNew }) => isNew)) : []
  if (made) return because(FRESH_OBJECT, made.address)
  const isStale = isUnauthorized || isLapsed || UNCONFIGURED.includes(byText.rule)
  // A plan has only just configured its providers.
  if (!isStale || !providerSource || phase !== 'apply') return byText
  return because(CHANGED_PROVIDER, providerSource)
}

function grantsFor(wording: string, isUnauthorized: boolean, fresh: readonly Fresh[]): Fresh[] {
  const isRefused = isUnauthorized || DENIED.test(wording) || BAD_IDENTITY.test(wording)
  const isOff = SWITCHED_OFF.test(wording)
  return fresh.filter(
    ({ kind, isNeeded }) => isNeeded && kind && (isOff ? kind === 'switch' : isRefused),
  )
}

function isNamedIn(message: string, { names }: Fresh): boolean {
  return names.some((name) => name.length >= SHORTEST_NAME && mentions(message, name))
}

function because(outcome: Classification, cause = ''): Classification {
  return { ...outcome, reason: `${outcome.reason.slice(0, -1)}: ${cause}.`, cause }
}
