// How APIs say that the object is there already.
import { inputCode } from '../../messages/inputs.js'
import type { RuleBody } from '../rule.js'
import { ADOPTABLE, anyOf, REFUSAL, status } from './vocabulary.js'

/** "Exists" is also in "make sure that it exists" and "no such thing exists". */
const ASKS_OR_DENIES =
  /\b(?:sure|ensure|verify|check|confirm|whether|no) (?:(?!already)[^.:;]){0,80}\bexists\b(?! already)/i

export const nameTaken: RuleBody = {
  ...ADOPTABLE,
  tier: 'symptom',
  reason: 'An object with this name already exists.',
  match: [
    /already[ _]?exist|exists already|\w{2,40}(?<!Not|No)Exists(?:Exception|Fault)?\b(?=[":])|(?:path|name|alias) .{0,80}(?:is )?already (?:in use|used)/i,
    /already (?:been )?(?:taken|registered|created|a member|present|installed)|name .{0,40}(?:must be unique|is not unique|is taken)|duplicate (?:name|entry|key value|record)|existing mount at|is already (?:subscribed|enabled|linked|onboarded|associated\.|defined|assigned to this)|with (?:the )?(?:same|this|that) name.{0,40} exists/i,
    /there(?: is|'s) (?:already an?|an existing) .{1,60} (?:with|named|called) /i,
  ],
  unless: /\bno \w{1,30} with (?:the )?(?:same|this|that) name/i,
}

/** The clash is with some other object, or within the request, so there is nothing to adopt. */
const NOT_THE_SAME_OBJECT = anyOf(
  ASKS_OR_DENIES,
  /already .{0,40}(?:to|with|by|in|on) (?:another|a different|some other|other)\b|already has (?:the maximum|\d)|already (?:been )?(?:deleted|removed|expired|revoked|disabled)/,
  /duplicated? .{0,60}(?:in (?:the |this |your )?(?:request|list|input|payload|configuration|body|array|set|policy)|(?:not allowed|specified|provided|supplied))|(?:contains?|has|have|found) duplicate|duplicate (?:tag|argument|attribute|parameter|field|column|port|value|key(?! value)|statement|header)/,
  /(?:items|elements|values|keys|entries|ids|sids|ports|priorities) .{0,40}must be unique|overlap/,
)

export const existsInOtherWords: RuleBody = {
  ...ADOPTABLE,
  tier: 'symptom',
  reason: 'The API says that what this resource would create or set up already exists.',
  match: [
    /already[ _](?:been )?(?:configured|set ?up|added|granted|invited|imported|enabled|activated|initiali[sz]ed|mapped|mounted|protected|provisioned|subscribed|defined|declared|linked|connected|shared|enrolled|claimed|reserved|applied|assigned|bound|integrated|authori[sz]ed|published|uploaded)\b/i,
    /already (?:has|have|contains?|owns?) (?:an?|this|that|the same|the (?:role|permission|policy)|access)\b|already (?:an?|the) (?:\w{1,20} )?(?:collaborator|owner|admin|user|member)\b|already (?:part of|belongs to|in (?:the|this) (?:group|team|organization|project|list))|there(?: is|'s) already an?\b/i,
    /\b(?:key|title|slug|email|username|login|label|handle|identifier|uid|id|hostname|domain|url|fingerprint)\b.{0,80}(?:already (?:in use|(?:been |being )?used)|has been taken|is taken|(?:is )?not unique|must be unique)|\bname\b.{0,80}(?:(?:is|are) in use|\btaken\b|is used by an existing|has been used|already (?:been|being) used|not unique|(?:should|has to|needs to) be unique)/i,
    /(?<!not |no |if |n't )\bexists? with (?:the )?(?:same|this|that|given)|(?<!\bno )\b\w{2,30} with (?:the )?(?:same|this|that|such|given|identical) \w{2,20}.{0,40} (?<!not |n't |longer )(?:exists|is present)\b|(?<!\bno \w{2,30} )\b(?:named|called) \S{1,80} exists\b|(?<!\bno )existing \w{2,30} with (?:the )?same \w{2,20}|\b(?:file|object|resource|user|group|role|record|entry|item|database|bucket|key) exists(?:[.,:)"]|$)/i,
    /\bduplicated? (?:resource|object|entity|item|user|group|role|rule|request for)|is a duplicate|duplicate of an existing|(?:would|will) (?:create|be|result in) a duplicate|unique(?:ness)?[ _](?:constraint|violation|error|index)|\bname (?:conflict|collision|clash)|conflicts with (?:an? )?existing (?:name|object|resource|record|entry)/i,
    /\bDUPLICATE_[A-Z]|[A-Z]_(?:DUPLICATED?|NAME_TAKEN|(?<!NOT_|NO_)EXISTS)\b|[a-z.]Duplicated?\b|\bDuplicate\w{0,30}(?:Name|Exception)\b|\b(?:name|already)_(?:taken|exists|in_use)\b/,
  ],
  unless: NOT_THE_SAME_OBJECT,
}

/** What HTTP clients and servers put around a status code when they have nothing to say. */
const FILLER_WORDS = `status statuscode code error errors message body request requestid response null instead
  content detail details title type with from http https client server trace unknown reason original
  service returned failed failure precondition there when trying complete completed your could current
  state target resource contained unavailable success false about blank expected unexpected`
const FILLER = FILLER_WORDS.split(/\s+/).join('|')

/** The API gave a reason, after the status or, as AWS does, before it. */
const GIVES_A_REASON = anyOf(
  new RegExp(
    // Grafana says so of a create whose ID is taken.
    String.raw`\b(?:409|412)\b(?!.{0,200}changed by someone else).{0,400}\b(?!(?:${FILLER}|\w{0,40}(?:conflict|PreconditionFailed)\w{0,20})\b)[a-z]{4,40}\b`,
  ),
  /[a-z.] status code: (?:409|412), request id/,
)

export const conflictOnCreate: RuleBody = {
  class: 'already-exists',
  reason:
    'The API rejected the create with a conflict, and gave no reason. That usually means that the object already exists.',
  advice: `Check whether the object exists. If it does, and this configuration should manage it, add this resource's address to ${inputCode('adopt')} to import it.`,
  match: [status('409|412'), /[.:] ?conflict(?: \(\w{1,10}\))?\.?$/i],
  when: ({ operation }) => operation === 'create',
  unless: anyOf(GIVES_A_REASON, REFUSAL, /\bin use\b|not found|does not exist/),
}
