// How APIs say that another change holds the object.
import type { RuleBody } from '../rule.js'
import { anyOf, CONTENDED, status } from './vocabulary.js'

const WAITED_OR_EXISTS = /timeout while waiting for|deadline exceeded|already exists/

/** Words such as "concurrent" and "conflict" are also in the names of settings and limits. */
const ABOUT_THE_REQUEST =
  /not supported|unsupported|invalid value|must be (?:under|between|less|at most|greater)|per request|address already in use/

/** A lock that a person or a policy has set, and that no operation's end releases. */
const LASTING_LOCK = anyOf(
  /\b(?:account|user|login|password|credentials?|key ?(?:ring|chain)|branch|issue|conversation|repository|version|policy|domain|subscription|tenant|organization|setting|field|attribute|property)(?: [^\s:]{1,80})? (?:is |are |has been |was )?(?:currently |temporarily |now )?locked/,
  /(?:account|user|login|version|scope|policy|domain)_?locked|\bunlock (?:it|the|this|your|before|first)|(?:must|to) be unlocked|(?:remove|delete|disable|lift) (?:the|its|this) (?:\w{1,20} )?lock/,
  /locked (?:out|down|against|for (?:deletion|security|compliance)|(?:due to|because of) (?!an? (?:\w{1,20} )?(?:action|operation|task))|by (?:an? |the |your )?(?:\w{1,20} )?(?:admin|owner|policy|support))|permanently locked/,
  /\b(?:management|deletion|delete|object|retention|transfer|registrar|compliance) lock|CanNotDelete|legal hold|\bWORM\b|immutability|is protected|lock ?file is read/,
  /locked (?:until (?:\d|_)|to |in (?:\S{1,20} ){1,2}mode|and (?:cannot|can't|can not|may not) be (?:deleted|removed|destroyed|reduced))/,
  /locked (?:for|because|since|as) (?!.{0,60}\b(?:operation|action|task|job|process|transaction|updat|edit|writ|maintenance|backup|migrat|provision))/,
  /locked by (?:an? |the )?user|only (?:its|the|an?) (?:author|owner|creator|admin)|lock (?:the )?(?:provider|dependenc)/,
)

export const operationInProgress: RuleBody = {
  ...CONTENDED,
  reason: 'Another change to the same object came first, or is still running.',
  match: [
    /(?:another|other|previous|prior|existing|conflicting|ongoing|pending|active|an?) (?:\S{1,40} ){0,4}(?:operation|update|request|change|modification|task|deployment|transaction|job|action)s? .{0,100}(?:in[ -]progress|ongoing|still running|being processed|is pending|underway)/i,
    /(?:operation|update|modification|upgrade)s? (?:is |are )?(?:currently |already |still )?in[ -]progress|in[ -]progress .{0,60}operation|(?:ongoing|conflicting) (?:\w{1,20} )?operation/i,
    /concurrent(?:ly)? (?:\w{1,20} )?(?:modif|updat|chang|edit|operation|request|write)|(?:modified|updated|changed) (?:concurrently|by another|since)|is (?:currently )?being (?:modified|updated)|is busy|busy (?:with|processing)/i,
    /etag .{0,60}(?:mismatch|not match)|optimistic lock|deadlock (?:detected|found)|could not serialize access|Lock wait timeout|is at \w{7,40} but expected|Please reload and try again/i,
    /\banother .{1,80} (?:is|are|was) (?:currently |already |still )?(?:in[ -]progress|running|executing|performing)|wait for .{1,80} to (?:complete|finish) (?:before|and)|already has a pending|parallel operations/i,
    /(?:is|currently) in (?:an? |the )?\W?(?:updating|modifying|upgrading|transitioning|scaling|busy)\W? (?:state|status)|(?:(?:state|status)(?: is|:)|in (?:state|status)) \W{0,3}(?:updating|modifying|upgrading)\b|\bin transition\b/i,
    /(?:modified|updated|changed|edited) (?:by (?:some(?:one|body) else|a different (?:request|process|client))|during (?:the|this|your) (?:request|operation)|in the meantime)|simultaneous (?:\w{1,20} )?(?:request|update|change|write)\b|\brace (?:condition|with another)/i,
  ],
  // Grafana says "changed by someone else" of a create whose ID is taken.
  unless: anyOf(WAITED_OR_EXISTS, ABOUT_THE_REQUEST, /timed out|create .{0,200}by someone else/),
}

export const objectLocked: RuleBody = {
  ...CONTENDED,
  reason: 'Another operation holds a lock on the object.',
  match: [
    /\b(?:is|are|was|been|currently|temporarily|already|resource|object|entity|table|database) locked\b|\blocked by (?:another|an? (?:\w{1,20} )?(?:operation|task|job|process|action)|other)|\(locked[,)]|has locked table/i,
    /(?:can't|cannot|could not|couldn't|unable to|failed to|error) (?:lock|(?:acquir|obtain|get|tak)\w{0,4} (?:(?:an?|the) )?(?:\w{1,20} )?(?:lock|mutex))\b/i,
    /\block (?:\S{1,80} )?(?:is )?(?:already |currently |still )?(?:held|taken|not available)|\block (?:request |acquisition )?time(?:d ?| )?out|(?:waiting for|acquiring|trying to acquire) (?:(?:an?|the) )?(?:\w{1,20} )?lock\b|holds (?:an?|the) (?:\w{1,20} )?lock\b|was deadlocked/i,
    /(?:Resource|Object|Entity)_?Locked|(?:RESOURCE|OBJECT|ENTITY)_LOCKED|\bLock(?:Timeout|Conflict|Failed|NotAvailable)|SQLITE_(?:BUSY|LOCKED)/,
    status('423'),
  ],
  unless: anyOf(
    WAITED_OR_EXISTS,
    LASTING_LOCK,
    /state lock|lock(?:ing)? (?:the )?state|no such file|not found|does not exist|not supported/,
  ),
}

export const objectBusy: RuleBody = {
  ...CONTENDED,
  reason: 'The object is busy with another change.',
  match: [
    /\b(?:are|was|too|currently|still|resource|server|system|device|service|instance|linode) busy\b|[a-z]Busy\b|_BUSY\b|busy (?:completing|performing|running)/i,
    /(?:Task|Operation|Transaction|Job|Action|Concurrency|Concurrent)[._]?(?:Conflict|In_?Progress|Pending|Running)|\bIncorrect\w{0,30}Status|LastTokenProcessing|MutexOperation|(?:UPDATE|CHANGE|OPERATION)_IN_PROGRESS\b(?!')/i,
    // Load balancers on OpenStack are "immutable" for as long as a change is being applied.
    /(?:Load ?Balancer|Listener|Pool|Member|Monitor) \S{1,80} is immutable and cannot be updated|\bPENDING_(?:UPDATE|CREATE)\b|while it is in task_state|(?:transient|transitional|transitory|transitioning) (?:state|status)|state transition .{0,60}from (?:updating|creating|provisioning)/i,
    /(?:has|have|there is|there are|there's) (?:already )?(?:an? |another |other )?(?:pending|running|outstanding|unfinished|ongoing|active) (?:\w{1,20} )?(?:event|action|task|operation|job|transaction)s?\b|(?:action|task|job|operation|event|deployment|migration|backup|sync) is (?:already|currently|still) (?:running|in[ -]progress|pending|underway)|(?:update|change|operation|task) (?:is )?already queued|already in[ -]progress|already an? (?:\w{1,20} ){0,2}(?:action|task|job|operation) (?:running|pending)/i,
    /(?:only )?one (?:\w{1,20} )?(?:operation|change|update|request|action|task|job)s? .{0,60}at (?:a|the same) time|(?:is|are) (?:currently |already |still )?(?:being (?:processed|changed|reconfigured|resized|migrated|upgraded|restarted|rebooted|rebuilt|restored|edited|configured|applied)|undergoing|under maintenance)|(?:in use|being used) by another (?:operation|task|process|transaction)/i,
    /tuple concurrently|concurrent (?:transaction|access|delet)|(?:revision|write|update|transaction|serialization) conflict|\b409\b.{0,200}version conflict|(?:restart|retry)(?:ing)? (?:the )?transaction|stale (?:object|revision|version)|StaleObject/i,
  ],
  unless: anyOf(
    WAITED_OR_EXISTS,
    ABOUT_THE_REQUEST,
    /timed out|\b(?:stopped|expired|suspended|released|terminated)\b|in (?:the )?failed state/,
  ),
}
