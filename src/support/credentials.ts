// Recognises credentials by the name of the variable or argument that holds them. The last noun
// decides: `api_token` is a token, but `token_audience` is an audience.

const CREDENTIAL =
  'token|secret|passw(?:or)?ds?|passphrase|credentials?|(?:api|access|private|client|account|secret)_?key'
/** Suffixes that do not change what a name means, as in `token_prod` or `secret_base64`. */
const QUALIFIER =
  'data|value|string|content|base(?:64)?|b64|json|pem|hash|wo|prod(?:uction)?|stag(?:e|ing)|dev|test|qa|old|new|primary|secondary|admin|root|ro|rw|v?\\d+'

const MENTIONS_ONE = new RegExp(CREDENTIAL)
const IS_ONE = new RegExp(`(?:${CREDENTIAL})\\d*(?:_(?:${QUALIFIER}))*$`)
const IS_ABOUT_ONE =
  /(?:file|path|dir|url|uri|endpoint|name|suffix|helper|ttl|_(?:region|location|zone|arn|bucket|project|namespace|prefix|mount|version|type|length|policy|audience|issuer|scope))s?$/

/** A part of an ordinary value, such as `us-east-1`, `Standard`, `prod/db` or `k8s.example.com`. */
const WORD = /^(?:[A-Z]?[a-z]{0,15}\d{0,2}|[A-Z]{1,15}|\d+|[a-z\d]{1,4})$/
const PATH = /^[~.]?\/[\w ./-]{0,198}$/

/** Whether a variable or argument of this name may hold a credential. */
export function namesCredential(name: string): boolean {
  const words = wordsOf(name)
  return MENTIONS_ONE.test(words) && !IS_ABOUT_ONE.test(words)
}

/** Where a name only mentions a credential, as `secrets_backend` does, the value decides. */
export function isCredential(name: string, value: string): boolean {
  if (!namesCredential(name) || (PATH.test(value) && value.includes('.'))) return false
  return IS_ONE.test(wordsOf(name)) || !value.split(/[ ._/:,@-]/).every((part) => WORD.test(part))
}

function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase()
    .replace(/pass_(?=word|phrase)/, 'pass')
}
