// An error starts with what the provider was doing, and ends with what the API answered. Only the
// first part says which call of an operation failed. Texts here have been through `withoutNames`.
import { compact } from 'es-toolkit/array'
import { status } from './rules/vocabulary.js'

/** Patterns for where the answer of the API, or of its client, begins. */
const ANSWERS = [
  status('[45]\\d\\d'),
  /googleapi: |rpc error: |api error |\boperation error |\b(?:Get|Post|Put|Patch|Delete|Head) "_|\bdial tcp\b/,
  /(?<=^|: )(?:\w{1,40}\.){0,3}[A-Z][a-z]{1,30}(?:[A-Z][a-z]{0,30}){1,12}: |\bCode=|\bExpected HTTP /,
]

/** The provider's part of an error: all before the API's answer, or else before the last clause. */
export function providersWords(text: string): string {
  const starts = ANSWERS.map((pattern) => text.search(pattern)).filter((at) => at >= 0)
  const clause = text.lastIndexOf(': ')
  return text.slice(0, starts.length > 0 ? Math.min(...starts) : clause >= 0 ? clause : undefined)
}

/** Each captures the verb: "tagging x", "failed to tag", "could not tag", "TagServer failed". */
const VERBS = [
  /(?<=^|[:\]] |error |while |when |failed )([a-z]{2,20})ing\b/gi,
  /(?:\b(?:failed|failure|unable|error|not able) to|(?<=^|[:\],] |but )(?:could|can|did) ?n[o']t) (?:be )?([a-z]{2,20})/gi,
  /(?<=^|[:\]] )([A-Z]?[a-z]{2,20})(?:[A-Z]\w{0,60})? failed\b(?! to)/g,
  /\b(update|attach|start|boot|tag|setup|configuration|check)(?:g?ing)? failed\b/gi,
  // A bare verb cannot be told from a noun, so only the usual ones count.
  /(?<=^|[:\]] |; )(set|tag|read|get|update|attach|enable|configure|start|check) [a-z_]/gi,
]

/** Stems of the verbs that describe a create's first request, or the steps before it. */
const OF_THE_CREATE = `
  creat add insert provision register request launch run allocat mak send perform execut call do
  apply put post writ upload import submit generat install deploy build sav stor publish order
  purchas invit issu reserv copy restor clon grant authoriz connect reach authenticat validat
  prepar acquir process respond dial contact communicat establish resolv complet retry giv handl
  serv handshak operation precondition api http transaction attempt`
  .trim()
  .split(/\s+/)

/** Words that only look like such verbs. */
const NO_VERB = /^(?:someth|noth|miss|exist|pend|conflict|bill|warn|throttl|ongo|incom)$/

const SAYS_MADE =
  /(?<!be |not |n't |being |nothing was )\b(?:created|accepted|provisioned|succeeded)\b|\bnot become\b/i
const AFTER_CREATING =
  /\bcreat\w{1,3} [^:]{0,200}: (?:error )?(?:adding|applying|putting|uploading)\b/i

/** A later step may also be named after the answer, or by the SDK's call that starts it. */
const NAMED_ELSEWHERE =
  /\b(?:[Ww]hile|[Ww]hen) (tag|configur|set|attach|enabl)[gt]?ing\b|(?<=^|: )(Set|Tag|Attach|Enable|Start)[A-Z]\w{0,40}(?<!Exception|Error): /
const EXTRAS = /\b(?:add|apply|put|writ|sav|creat)\w{0,4} (?:the |its )?(tag|label|annotation)s?\b/i

/**
 * Whether the provider's words mention only the create itself. Any other step may have come after
 * the object was created. A verb in the type's name, as in `volume_attachment`, is its create.
 */
export function speaksOnlyOfCreate(text: string, resourceType: string): boolean {
  const own = providersWords(text).replace(/creating(?:\/| or | and )updating/i, 'creating')
  const isOwn = (verb: string) =>
    resourceType.includes(`_${verb.slice(0, 5).replace(/(.)\1$/, '$1')}`)
  const extra = EXTRAS.exec(own)?.[1]
  const [, step, call] = NAMED_ELSEWHERE.exec(text) ?? []
  if (!compact([step ?? call, extra]).every((named) => isOwn(named.toLowerCase()))) return false
  if (SAYS_MADE.test(own) || AFTER_CREATING.test(own)) return false
  return VERBS.flatMap((pattern) => [...own.matchAll(pattern)])
    .map(([, verb = '']) => verb.toLowerCase())
    .every((verb) => NO_VERB.test(verb) || isOwn(verb) || OF_THE_CREATE.some(isFormOf(verb)))
}

const isFormOf = (verb: string) => (stem: string) =>
  verb.startsWith(stem) && /^(?:e|t|n|ing|e?d|a?t?ion|ment)?$/.test(verb.slice(stem.length))
