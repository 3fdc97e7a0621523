/** What stands in for a name. */
const BLANK = '_'

/** A quoted or bracketed value after one of these words is the API's message, not a name. */
const SPEAKS =
  /(?:code|reason|(?:status|state)(?: is| of)?|become|target|message|msg|description|desc|details?|errors?|err|exception|type|title|body|response|summary|value|occurred|server|with|output|got|returned|failed|result)\W{0,6}$/i

/** What Rails and its like say of a field: `{"path": ["has already been taken"]}`. */
const PREDICATE = /^(?:has|is|must|already|can't|cannot|does) \w{1,20}\b/

/** Ordinary words that look like names. */
const WORDS =
  /^(?:i\/o|and\/or|(?:re|pre|non|in|sub|un|rate|time|dry|per|read|soft|post|user|back)-(?:use|used|try|run|create|conditions?|existent|existing|empty|use|progress|flight|limit|limits|limited|limiting|out|minute|second|hour|day|only|deleted?|install|upgrade|rollback|provided|off)|install\/upgrade\/rollback|(?:(?:create|update|delete|change|read|write)\/){1,3}(?:create|update|delete|write)|net\/http|http\/[\d.]{1,3}|x509|[a-z]{1,12}\(s\))$/i

const URL_OR_ARN = /\b(?:[a-z][a-z\d]{1,9}:\/\/|arn:)[^\s"'\\)]{0,2000}[^\s"'\\):,.]/g
const QUOTED = /(?<![\w\\])(\\?["'`])(?![\s,:;)}\]])((?:(?!\1).){1,200})\1(?!\w)/g
const BRACKETED = /\((?<=\b[A-Z][\w-]{0,40} \()(?!\d{3}\b)[^()]{1,300}\)/g
const TOKEN = /[\w./-]+/g

/**
 * A message with its names blanked out, so that a queue called "throttling-test" or an alarm
 * called "AccessDenied" does not decide the class. Quoted error codes and messages are kept.
 */
export function withoutNames(message: string): string {
  return blankQuoted(message.replace(/[‘’]/g, "'").replace(URL_OR_ARN, BLANK))
    .replace(BRACKETED, (text, at: number, all: string) => (speaks(all, at) ? text : `(${BLANK})`))
    .replace(TOKEN, (token) => (isName(token) ? BLANK : token))
}

function blankQuoted(message: string): string {
  return message.replace(QUOTED, (text, mark: string, inner: string, at: number) => {
    const isKey = /^\s?:\s?["\\{[\d]/.test(message.slice(at + text.length, at + text.length + 4))
    const isSentence = inner.includes(': ') || inner.split(' ').length > 6 || PREDICATE.test(inner)
    if (isKey || isSentence || speaks(message, at)) return mark + blankQuoted(inner) + mark
    return mark + BLANK + mark
  })
}

function speaks(message: string, at: number): boolean {
  const before = message.slice(Math.max(0, at - 20), at)
  // "SQL Server (x)" and "server 'x'" are names; "Error from server (Conflict)" is not.
  if (/server\W{0,6}$/i.test(before)) return /(?:from|the) server \($/.test(before)
  return SPEAKS.test(before)
}

function isName(token: string): boolean {
  return /\w[-/]\w/.test(token) && !WORDS.test(token.endsWith('.') ? token.slice(0, -1) : token)
}

/** Bounded, because a list's heading is matched again with each of its errors. */
const LONGEST_HEADING = 300

/** The separate errors in a message that lists several, as Go's multierror and Helm do. */
export function separateErrors(message: string): string[] {
  const list = /\b\d{1,4} (?:errors?|error\(s\)|problems) ?(?:occurred)?: ([*-]) /.exec(message)
  if (!list) return message.split(/ && (?=cannot |failed |unable )/)
  const heading = message.slice(Math.max(0, list.index - LONGEST_HEADING), list.index)
  const errors = message
    .slice(list.index + list[0].length)
    .split(` ${list[1] ?? '*'} `)
    .filter((item) => !/errors? occurred:$/.test(item))
    .map((item) => heading + item)
  // After failing to lock, a backend tries to read who holds the lock, and lists that failure too.
  return /state lock|failed to lock/.test(heading) ? errors.slice(0, 1) : errors
}

const CREATING = /\b(?:creat(?:e|ing|ion)|add(?:ing)?|register(?:ing)?)\b|\bPOST\b/i
const OTHER_WORK = /\b(?:updat|delet|destroy|remov|modify|read|sett)(?:e|ing)?\b/i
const UPDATING = /^.{0,40}\b(?:updat|modify)(?:e|ing)?\b/i
const DELETING = /^.{0,40}\b(?:delet|destroy)(?:e|ing)?\b/i
const MAYBE_DELETING = /\b(?:delet(?:e|ing|ion)|destroy(?:ing)?|remov(?:e|ing))\b/i

/** Whether the start of a message, where providers say what they were doing, names a create. */
export function speaksOfCreating(message: string): boolean {
  const start = message.slice(0, 200)
  const at = start.search(CREATING)
  return at >= 0 && !OTHER_WORK.test(start.slice(0, at + 'creating/updating'.length))
}

export const speaksOfUpdating = (message: string) => UPDATING.test(message)

/** Strict enough to allow a rerun: "removing" and "deletion" are also said of an update's steps. */
export const speaksOfDeleting = (message: string) => DELETING.test(message)

/** Guesses the operation from an error's text, for a log that does not show it. */
export function operationIn(message: string): 'create' | 'delete' | undefined {
  if (speaksOfCreating(message)) return 'create'
  return MAYBE_DELETING.test(message.slice(0, 200).split(': ', 1)[0] ?? '') ? 'delete' : undefined
}

const READING =
  /^(?:\[ERROR\] )?(?:error:? )?(?:reading|retrieving|getting|fetching|making read request on) ([^:("]{1,100})/i

/**
 * Whether an error is about reading the resource's own type. For a `key_vault_secret`, "reading Key
 * Vault Secret" is, and "reading Key Vault" is not.
 */
export function readsOwnObject(message: string, type = ''): boolean {
  const noun = READING.exec(message)?.[1]
    ?.toLowerCase()
    .replace(/[^a-z]/g, '')
  const last = type.replace(/_v\d$/, '').split('_').slice(1).at(-1)
  return noun !== undefined && last !== undefined && noun.endsWith(last)
}
