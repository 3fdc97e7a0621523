import { inputCode } from '../../messages/inputs.js'

/** One pattern that matches wherever any of these does, in either case. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i')
}

/** Matches an HTTP status, such as `5\d\d`, in the ways SDKs print one, but not a mere number. */
export function status(codes: string): RegExp {
  const label = String.raw`(?:status|code|error|http(?:\/[\d.]{1,3})?|response|returned|received|got|responded with|_"?:|\])`
  const reason =
    '(?:Bad|Unauth|Payment|Forbidden|Not|Method|Request|Conflict|Precondition|Unprocessable|Locked|Too|Internal|Service|Server|Gateway)'
  return new RegExp(
    String.raw`${label}[\s:="'([\\]{0,5}(?:${codes})(?![\w-]|\.\d)|(?<![\w.:-])(?:${codes}):? [-(]? ?${reason}|[([](?:${codes})[)\]]|^(?:${codes})\b`,
    'i',
  )
}

/** The API's code for a bad value. Its message may well quote a setting such as a rate limit. */
export const BAD_VALUE = /\bValidation(?:Error|Exception)\b|Code="\w{0,80}Invalid"/

/**
 * The server understood the request and refused it. It will do so again, even if it sent the
 * refusal as a 5xx or a 429, or ended it with "try again".
 */
export const REFUSAL = anyOf(
  BAD_VALUE,
  /\binvalid (?!character|status|response|configuration for API)|\bmalformed|\bmisconfigured|syntax error|\bis missing|missing required/,
  /\bnot (?:supported|allowed|permitted|valid|enabled|implemented|eligible|compatible)|unsupported|does not (?:allow|support)/,
  /\bis required|\bmust (?:be|have|not|contain|specify)|can only be|is full|is exhausted|Category: ClientError/,
  /cannot be (?:changed|modified|used|set|empty|removed|disabled|enabled)|[a-z]NotEmpty|cannot (?:change|downgrade|specify)/,
  /(?:stopped|failed|disabled|deallocated|suspended)\W? state/,
)

/**
 * The request creates or attaches something. "In use" then means that another owner has the object,
 * which waiting does not change. Only after a delete is "in use" likely to pass.
 */
export const CLAIMING =
  /^[^:]{0,120}\b(?:creating|create|attaching|associating|launching|registering)\b(?![^:]{0,120}\b(?:delet|destroy|remov))/i

/** Some APIs answer 500 to every mistake. From them, only these words make it anything else. */
export const NOT_A_MISTAKE =
  /internal (?:server )?error|time(?:d )?out|deadline|connection|\bEOF\b|unavailable|try again|temporar|rate limit|already (?:exist|in use)/i

// The class and the advice that many vendors' rules share.

export const CONTENDED = {
  class: 'write-conflict',
  advice:
    'If it keeps failing, use `depends_on` so that the resources that change this object are applied one at a time.',
} as const

export const ADOPTABLE = {
  class: 'already-exists',
  advice: `If this configuration should manage the existing object, add this resource's address to ${inputCode('adopt')} to import it. Otherwise choose another name.`,
} as const

export const OUTAGE = {
  class: 'transient',
  advice: "If it keeps failing, check the service's status page.",
} as const
