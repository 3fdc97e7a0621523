// Works out from an error's text what a failed write did to its object. The class says why it
// failed, and the effect decides whether a retry is safe, so `refused` needs positive evidence.
import { isInconsistent } from './classify.js'
import { fullMessage, isProvisionerError, flattened } from './message.js'
import { providersWords, speaksOnlyOfCreate } from './providers-words.js'
import { anyOf, status } from './rules/vocabulary.js'
import { CLASSES, type Diagnostic, type Effect, type FailureClass } from './types.js'
import { separateErrors, withoutNames } from './wording.js'

export interface FailedWrite {
  class: FailureClass
  operation?: string
  resourceType?: string
}

const WAITS =
  /\b(?:waiting|awaiting|poll(?:s|ed|ing)?|to wait|wait (?:for|until|failed)|watching)\b/i
const READS = anyOf(
  /\b(?:reading|retrieving|refreshing|fetching|describing|getting|listing|checking|verifying)\b/,
  /\bread[ -]?back\b|\b(?:to|not) (?:read|get|fetch|retrieve|describe|refresh|list|check|verify)\b/,
)

/** Phrases that show a wait wherever they appear, even in the API's own answer. */
const SAYS_WAIT = anyOf(
  /\b(?:while|when|whilst|during|error|failed) (?:\w{1,12} )?(?:waiting|polling|poll|wait)\b/,
  /\b(?:waiting for|polling) (?:the |its )?(?:state|status|operation|completion|rollout)/,
  /\blong[ -]running operation\b/,
)
const SAYS_LATER = anyOf(
  /\b(?:was|were|(?<!already )been) (?:successfully )?(?:created|updated|accepted)\W{1,3}(?:but|and)\b/,
  /\bpost[ -](?:create|creation|update)\b|\bread(?:ing)?(?: it)?[ -]back\b/,
)
const AFTER =
  /\b(?:after|following) (?:its |the |being |it was |successful(?:ly)? )?(creat|updat|delet)/gi

/** The call that failed, where an SDK or an HTTP client names it. */
const AWS_CALL = /\boperation error [\w -]{1,60}: (\w{1,80})/
const READ_CALL = /^(?:Get|Describe|List|Head|BatchGet|Search|Lookup)/
const SDK_READ =
  /(?:^|[ .#])(?:Get|Describe|List|Read|Find|WaitFor|Poll)(?:[A-Z]\w{0,60})?(?::| failed)/
const HTTP_READ = /\b(?:Get|Head) "_"|\b(?:GET|HEAD):? \/?_/

/** Failures that happen before a write is carried out, whatever their status code. */
const BEFORE_THE_WRITE = anyOf(
  /checking for (?:the )?(?:presence|existence) of|failed calling webhook|admission webhook/,
  /client rate limiter Wait|(?:refresh|retrieve|get) (?:cached )?credentials/,
  /(?:get|fetch|obtain|acquire|refresh)(?:t?ing)? (?:an |the )?(?:access |auth )?token/,
  /\bInsufficient\w{0,30}Capacity\b/,
)
const NEVER_SENT = new RegExp(
  anyOf(
    /\b(?:dial|proxyconnect) (?:tcp|udp)\d?\b[^;]{0,200}?(?:refused|timeout|timed out|unreachable|host|misbehaving|address|resolution)/,
    /connection refused|actively refused|no such host|no route to host|network is unreachable|server misbehaving/,
    /failure in name resolution|could not resolve host|TLS handshake timeout|x509: |canceled while waiting for connection(?: \(Client[^)]{1,60}\))?/,
  ).source,
  'gi',
)

/** After any of these, the request may have been carried out. */
const CONNECTED = /\b(?:read|write) tcp\b/
const NO_ANSWER = anyOf(
  status('408|499|50[024]|52\\d'),
  /connection (?:was |may have been )?(?:reset|closed|lost|aborted|termination)|upstream connect error|broken pipe/,
  /\bEOF\b|http2: |GOAWAY|stream error|forcibly closed|transport is closing|awaiting (?:response )?headers/,
  /RequestTimeout|bad ?gateway|gateway[ _]?time-?out/,
  CONNECTED,
)
const OUT_OF_TIME =
  /time(?:d )?out|deadline ?exceeded|internal[ _]?(?:server[ _]?)?(?:error|failure)/i
/** The provider crashed or could not decode the reply, so the API's answer is unknown. */
const UNHEARD = anyOf(
  /Plugin (?:did not respond|error|crashed)|\bpanic: |connection is shut down/,
  /invalid character .{1,8} looking for|unexpected end of JSON input/,
)
const TURNED_AWAY = status('4\\d\\d')
const UNAVAILABLE = anyOf(
  status('503'),
  /service[ _]?unavailable|server is currently unable to handle the request/,
)

export function effectOf(diagnostic: Diagnostic, write: FailedWrite): Effect {
  if (isInconsistent(diagnostic)) return 'accepted'
  // A destroy-time provisioner runs before the delete, and any other after the create.
  if (isProvisionerError(diagnostic)) return write.operation === 'delete' ? 'refused' : 'accepted'
  return gravestEffect(wordingsOf(diagnostic).map((text) => effectOfText(text, write)))
}

/** The combined effect of several errors of one write, or of several tries. */
export function gravestEffect(effects: readonly Effect[]): Effect {
  if (effects.includes('accepted')) return 'accepted'
  return effects.includes('refused') && !effects.includes('unknown') ? 'refused' : 'unknown'
}

/** Whether the provider was waiting for an operation, which may therefore still be going on. */
export function isOfWait(diagnostic: Diagnostic, found: FailureClass): boolean {
  return found === 'wait-timeout' || wordingsOf(diagnostic).some(saysWait)
}

function wordingsOf(diagnostic: Diagnostic): string[] {
  // In "creating waiting room", the second word names the object.
  return separateErrors(flattened(fullMessage(diagnostic))).map((text) =>
    withoutNames(text).replace(/(?<=\b(?:creat|updat|delet)ing )\w{1,20}ing\b/gi, '_'),
  )
}

function effectOfText(whole: string, write: FailedWrite): Effect {
  const { operation = 'create', resourceType = '' } = write
  const isAfterIt = [...whole.matchAll(AFTER)].some(([, verb = '']) =>
    operation.startsWith(verb.toLowerCase()),
  )
  if (saysWait(whole) || SAYS_LATER.test(whole) || isAfterIt) return 'accepted'
  // Keep only the text before such a failure, which says what call it prevented.
  const before = whole.search(BEFORE_THE_WRITE)
  const text = before < 0 ? whole : `${whole.slice(0, whole.lastIndexOf(':', before) + 1)} `
  if (isOfRead(text, write)) return 'accepted'
  // The AWS provider saves an object's ID before any later call, so state shows if it exists.
  const isFirstCall =
    operation !== 'create' ||
    write.class === 'already-exists' ||
    AWS_CALL.test(text) ||
    speaksOnlyOfCreate(text, resourceType)
  if (!isFirstCall) return 'unknown'
  if (before >= 0) return 'refused'

  const sent = text.replace(NEVER_SENT, '')
  if (NO_ANSWER.test(sent)) return 'unknown'
  if (TURNED_AWAY.test(sent)) return 'refused'
  if (OUT_OF_TIME.test(sent) || UNHEARD.test(sent)) return 'unknown'
  const isAnswered = UNAVAILABLE.test(sent) || CLASSES[write.class].isAnswer
  return sent !== text || isAnswered ? 'refused' : 'unknown'
}

function saysWait(text: string): boolean {
  const sent = text.replace(NEVER_SENT, '').replace(/awaiting (?:response )?headers/g, '')
  return SAYS_WAIT.test(sent) || WAITS.test(providersWords(sent).replace(ADVICE_TO_WAIT, ''))
}

const ADVICE_TO_WAIT = /\b(?:please|must|need to|have to|should|rate limiter) wait\b.{0,300}/i

function isOfRead(text: string, { class: found }: FailedWrite): boolean {
  const words = providersWords(text)
  // Many APIs are read by POST, so the call can only prove a read, and never a write.
  const isReadCall =
    READ_CALL.test(AWS_CALL.exec(text)?.[1] ?? '') ||
    HTTP_READ.test(text) ||
    SDK_READ.test(words + (/^[\w.]{1,100}:/.exec(text.slice(words.length))?.[0] ?? ':'))
  // "Could not get X: it already exists" is not a read of an object that this write created.
  return isReadCall || (found !== 'already-exists' && READS.test(words))
}
