import type { Rule } from '../rule.js'
import { anyOf } from './vocabulary.js'

export const propagation: Rule = {
  id: 'propagation',
  class: 'not-ready',
  reason: 'The service itself says that a recent change may not have taken effect yet.',
  advice:
    'If it persists, the change was never made: check what the message names. Otherwise, put a `time_sleep` after that change.',
  match: [
    /\b(?:wait(?!ing)|allow|takes?|observe|due to|because of)\b.{0,120}\b(?:to (?:fully |be )?(?:propagate|replicate)d?|(?:are|is|has|have) (?:been )?(?:fully )?propagated|(?<!route |tag |mount |gateway )propagation)\b/i,
    /(?:due to|because of|related to|caused by|may be|might be|possibly|likely) (?:\w{1,12} ){0,2}(?:propagation|replication) (?:delay|lag|latency)|(?:(?:has|have|may|might)(?: not|n't) (?:have )?(?:yet )?(?:been )?|not yet |not (?=fully))(?:fully )?propagated|(?:not|n't) (?:have )?(?:been )?(?:fully )?(?:(?:propagated|replicated|synced|synchroni[sz]ed|visible|taken effect) yet)|not yet (?:been )?(?:fully )?(?:replicated|synced|synchroni[sz]ed|visible|effective|taken effect)|(?:may|might) not be (?:visible|effective) yet|(?:still|is|are) (?:propagating|being propagated)|eventual(?:ly)? consisten/i,
    /\b(?:may|might|can|could) take (?:\w{1,10} ){0,4}(?:seconds|minutes?|moments?|time|while)\b.{0,80}(?:take effect|be applied|(?:become|be|is|are) (?:fully )?(?:available|active|effective|visible|usable|ready)|show up|appear)/i,
    /\bif (?:you|this|it|the \w{1,20}) (?:\w{1,12} ){0,3}(?:just|recently|newly) (?:been )?(?:created|added|granted|enabled|assigned|changed|updated).{0,120}(?:wait|try again|retry)/i,
  ],
  // Nothing that a plan does can be on its way.
  phases: ['apply', 'unknown'],
  unless: anyOf(
    /timeout while waiting|deadline exceeded|timed out|\b(?:hours|days)\b|explicit deny|already exists/,
    /not supported|invalid value|unsupported|must be (?:one of|between|less|greater)/,
  ),
}
