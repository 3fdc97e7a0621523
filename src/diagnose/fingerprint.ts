import { sha256 } from '../support/digest.js'
import { flattened } from './message.js'
import { stableParts } from './volatile.js'

type Failure = { address?: string | null; rule: string; message: string }

const INSTANCE_KEY = /(?<=\[")(?:[^"\\]|\\.){1,1000}(?="\])/g

/** Names a failure so that its next occurrence, with other ids and times, gets the same name. */
export function fingerprint(failure: Failure): string {
  const { rule } = failure
  const address = (failure.address ?? '').replace(INSTANCE_KEY, steady)
  // An address and a rule identify the failure. The message would only add possibly random names.
  const message = address && rule !== 'unknown' ? '' : gistOf(failure.message)
  const parts = JSON.stringify([address, rule, message])
  return sha256(parts).slice(0, 12)
}

function gistOf(message: string): string {
  // How many replicas were ready, or which attempt it was, is not what the error is about.
  return withoutRandomNames(steady(flattened(message))).replace(/\b\d{1,2}\b/g, '*')
}

function steady(text: string): string {
  return stableParts(text).join('*')
}

// No pattern can tell a random suffix that reads like a word ("tt_pelado") from one that a person
// chose. People mostly choose from a few common words, so those are listed.

const CHOSEN = new Set(
  `access account admin agent alarm archive assets audit backend backup backups bastion batch
  billing bucket build cache canary certs client cluster config console control database default
  domain egress endpoint events external firewall frontend function gateway grant green group
  identity image images index ingress instance internal issuer lambda logging manager metrics
  network nodes north operator password policy primary private project proxy public queue reader
  redis region registry replica request route router runner schema scope secret secrets security
  server service shared south stage staging state storage store subnet system table target token
  topic username users vault version volume webhook worker write writer`.split(/\s+/),
)

/** A suffix of a name that looks generated. */
const SUFFIX = /(?<=[\w*][-_])(?:[a-z]{5,8}|\d[a-z\d]{1,3})(?![a-zA-Z\d])/g
/** A prefix of a name in mixed case, as random IDs have. */
const PREFIX = /(?<![\w-])(?=[a-zA-Z]{0,4}[a-z][A-Z])[a-zA-Z]{6}(?=[-_][\w*])/g
/** Where names may hold no separator, as in Azure, a prefix and a random id make one long word. */
const RUN_TOGETHER = /(?<=\b(?:[Aa]ccount|[Rr]egistry|[Vv]ault):? ["']?)[a-z]{7,24}(?![\w*-])/g
const ENGLISH = /(?:ed|ing|ions?|ments?|[ai]ble|[ae]nce|ity|ly|ive|ates?|ies|ers|[cgp]es|ts)$/

/** The text with `*` for every part of a name that may be random. */
function withoutRandomNames(text: string): string {
  const keepChosen = (word: string) => (CHOSEN.has(word) || ENGLISH.test(word) ? word : '*')
  return text.replace(PREFIX, '*').replace(SUFFIX, keepChosen).replace(RUN_TOGETHER, keepChosen)
}
