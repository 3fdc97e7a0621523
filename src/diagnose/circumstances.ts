// Reclassifies an error by what the run has just done. The same "access denied" is permanent in one
// run, and gone in ten seconds in another that has just created the role.
import { mentions } from './attribute.js'
import { liftedBarrier } from './rules/barriers.js'
import { NO_OBJECT } from './rules/grants.js'
import { isHolderLeftBy, saysInUse } from './rules/holders.js'
import {
  CHANGED_PROVIDER,
  FRESH_DELETION,
  FRESH_DEPENDENCY,
  FRESH_GRANT,
  FRESH_OBJECT,
  HELD_FROM_OUTSIDE,
  LEFT_BY_CLUSTER,
  LIFTED_BARRIER,
} from './rules/outcomes.js'
import { couldReach } from './rules/principals.js'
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
/** The user that Kubernetes assigns to a request with an empty token. */
const ANONYMOUS = 'system:anonymous'
/** Denials that no newly granted permission can override. */
const BARRED = anyOf(
  /explicit deny|service control policy|organization policy|admission webhook|exceeded quota/,
  /because of (?:the|a) deny assignment|DenyAssignmentAuthorizationFailed|RequestDisallowedBy|ScopeLocked/,
  /ForbiddenBy(?:Firewall|Connection)|(?:client|IP) address .{0,40}not (?:authorized|allowed)|\bbilling\b.{0,80}(?:enabled|disabled)/,
)
/** These rules identify a definite cause, even if the text also says "forbidden" or "not found". */
const CONCLUSIVE = [
  'quota-exceeded',
  'still-referenced',
  'network-certificate',
  'kubernetes-admission-denied',
  'kubernetes-invalid',
  'kubernetes-workload-failed',
  'helm-chart',
  'local-file-missing',
  'google-organization-policy',
]
const NOT_FOUND =
  /not[ _]?found|NoSuch[A-Z]|(?:does not|doesn't|do not) exist|(?:could not|couldn't|cannot|unable to) (?:be )?(?:found|find)|\b404\b|returned no results|empty result|no matching /i
const INVALID = anyOf(
  /\binvalid|\bnot (?:a )?valid|Bad ?Request|\bValidation(?:Exception|Error| failed)/,
  /\b(?:is|are) unknown|\bunrecogni[sz]ed|(?:could not|cannot|unable to) (?:be )?(?:resolve|locate)/,
)
/** A value that is wrong in itself stays wrong, whichever objects exist. */
const WRONG_IN_ITSELF = anyOf(
  /satisfy (?:constraint|regular|enum)|(?:match|satisfy) (?:the |a )?(?:following )?(?:regex|regular|pattern)|(?:parse|syntax) error|\bmalformed/,
  /must (?:be (?:between|less|greater|at (?:least|most)|a valid|an? (?:integer|number|multiple)|lower|upper|unique|no (?:more|longer))|(?:not|only) |(?:start|begin|end) with|contain)/,
  /(?:can|may) only (?:be|contain)|should not|too (?:long|short|large|small|many)|invalid (?:format|length|character|JSON|type|combination)|exceeds|is (?:full|exhausted)/,
  /\bnot (?:supported|allowed|permitted|compatible|available (?:in|for))|cannot (?:change|modify|specify)|unsupported|does not (?:allow|support)|is required|missing required|required field|mutually exclusive/,
  /cannot be (?:changed|modified|updated|set|empty|specified|used (?:with|together))|conflicts with|overlaps|^expected \S{1,200} to /,
)
/** The rules that say no more than "not found" or "invalid". */
const VAGUE = ['not-found', 'invalid-request', 'network-no-such-host', 'unknown']
const HELD = anyOf(
  /NON_EMPTY|not[ _]?empty|still (?:contains?|has|have)|\bin[ _]?use\b|(?:being|currently|still) used|depend(?:ent|ency|encies|s? on it)/,
  /(?:attached|associated|assigned|linked|bound) (?:to|with)|referenced? (?:by|to|from)|(?:has|have|contains?|with) (?:\w{1,20} )?(?:active|existing|child|nested|attached|associated)\b/,
  /must (?:first )?be (?:deleted|removed|detached|empty)|(?:delete|remove|detach) .{1,120} (?:first|before)\b/,
)
/** Objects that hold users' data or are protected. Terraform's other deletes do not empty them. */
const HOLDS_DATA = /force_(?:destroy|delete)|bucket|repository|protection|prevent_deletion/i
/** Open database sessions, which end by themselves. */
const SESSIONS = /accessed by other users/
const UNCONFIGURED = ['kubernetes-unconfigured', 'kubernetes-default-host', 'vault-unconfigured']
/** A shorter name would match almost any error. */
const SHORTEST_NAME = 3

/** Whether circumstances may change the classification that an error's text gave. */
export function isOpen(byText: Classification): boolean {
  return ['permanent', 'unknown', 'not-ready'].includes(byText.class) && !byText.isCertain
}

/** Returns `byText`, unless circumstances explain the error better. `message` is on one line. */
export function inCircumstances(
  byText: Classification,
  message: string,
  circumstances: Circumstances,
): Classification {
  const { fresh = [], providerSource, phase, operation } = circumstances
  const isHeld = saysInUse(byText.rule) && !SESSIONS.test(message)
  if (isHeld && circumstances.isOnlyChange) return HELD_FROM_OUTSIDE
  if (!isOpen(byText) || (fresh.length === 0 && !providerSource)) return byText
  const wording = withoutNames(message)
  const lifted = liftedBarrier(wording, fresh)
  if (lifted) return because(LIFTED_BARRIER, lifted.address)
  if (CONCLUSIVE.includes(byText.rule)) return byText
  const held = operation === 'delete' && afterDeletions(byText, message, wording, fresh)
  if (held) return held

  const isLapsed = EXPIRED.test(wording) || message.includes(ANONYMOUS)
  const isUnauthorized = UNAUTHORIZED.test(wording)
  const isBarred = isLapsed || BARRED.test(wording)
  const grants = (isBarred ? [] : grantsFor(wording, isUnauthorized, fresh)).filter(
    // A new role's trust policy decides whether another principal may assume it.
    (one) => couldReach(one, message) || (one.kind === 'identity' && isNamedIn(message, one)),
  )
  if (grants.length > 0) {
    // Blame the grant that the error names, or else the latest, which has had least time to spread.
    const named = grants.find((one) => one.kind !== 'identity' && isNamedIn(message, one))
    return because(FRESH_GRANT, (named ?? grants.at(-1))?.address)
  }
  const unseen = operation !== 'delete' && afterCreates(byText, message, wording, fresh)
  if (unseen) return unseen
  const isStale = isUnauthorized || isLapsed || UNCONFIGURED.includes(byText.rule)
  // Only in an apply can a provider's settings be stale: a plan has only just configured them.
  if (!isStale || !providerSource || phase !== 'apply') return byText
  return because(CHANGED_PROVIDER, providerSource)
}

function afterCreates(
  byText: Classification,
  message: string,
  wording: string,
  fresh: readonly Fresh[],
) {
  const isMissing = NOT_FOUND.test(wording)
  const isVague = VAGUE.includes(byText.rule) && !WRONG_IN_ITSELF.test(wording)
  const isDoubtful = isVague && (byText.rule !== 'unknown' || INVALID.test(wording))
  if (!isMissing && !isDoubtful) return undefined
  const made = fresh.filter(({ change }) => change === 'create')
  const named = made.find((one) => isNamedIn(message, one))
  if (named && isMissing) return because(FRESH_OBJECT, named.address)
  // Many errors name their object's parent, as Azure's do its resource group.
  const needed = named ?? made.findLast(({ isNeeded, type }) => isNeeded && !NO_OBJECT.test(type))
  return isDoubtful && needed ? because(FRESH_DEPENDENCY, needed.address) : undefined
}

function afterDeletions(
  byText: Classification,
  message: string,
  wording: string,
  fresh: readonly Fresh[],
) {
  const deleted = fresh.filter(({ change, isNeeded }) => change === 'delete' && isNeeded)
  const cluster = deleted.find(({ type }) => isHolderLeftBy(type, message))
  if (cluster) return because(LEFT_BY_CLUSTER, cluster.address)
  const isHeld = byText.class !== 'not-ready' && HELD.test(wording) && !HOLDS_DATA.test(wording)
  const cause = deleted.find((one) => isNamedIn(message, one)) ?? deleted.at(-1)
  return isHeld && cause ? because(FRESH_DELETION, cause.address) : undefined
}

function grantsFor(wording: string, isUnauthorized: boolean, fresh: readonly Fresh[]): Fresh[] {
  const isRefused = isUnauthorized || DENIED.test(wording) || BAD_IDENTITY.test(wording)
  const isOff = SWITCHED_OFF.test(wording)
  return fresh.filter(
    ({ kind, change, isNeeded }) =>
      isNeeded && kind && change !== 'delete' && (isOff ? kind === 'switch' : isRefused),
  )
}

function isNamedIn(message: string, { names }: Fresh): boolean {
  return names.some((name) => name.length >= SHORTEST_NAME && mentions(message, name))
}

function because(outcome: Classification, cause = ''): Classification {
  return { ...outcome, reason: `${outcome.reason.slice(0, -1)}: ${cause}.`, cause }
}
