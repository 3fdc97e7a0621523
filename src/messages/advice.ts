// Next steps, lasting fixes and cautions. The report has each one's `code` beside its text.
import { cached } from '../support/lazy.js'
import { makerOf, word, type Message } from './catalogue.js'
import { cleanupAdvice } from './cleanup.js'
import { deleteAdvice } from './delete-advice.js'
import { ANYWHERE, terraformAt, withSnippet, type Place, type Words } from './place.js'
import { platformAdvice } from './platform-advice.js'
import { resourceAdvice } from './resource-advice.js'
import { stateAdvice } from './state-advice.js'
import { SUITE_ADVICE } from './suite-advice.js'

/** A rule's own advice. One that has a command is given what takes the place of `terraform` in it. */
export type RuleAdvice = string | ((terraform: string) => string)

export const adviceAt = (place: Place) => ({
  ...{ ...resourceAdvice(place), ...stateAdvice(place), ...platformAdvice(place), ...SUITE_ADVICE },
  ...cleanupAdvice(place),
  ...deleteAdvice(place),
  /** The failure's `rule` says which. */
  'by-rule': (given: RuleAdvice) => (typeof given === 'string' ? given : given(terraformAt(place))),
  'write-rule': (yaml: string, isEffectUnknown: boolean) =>
    withSnippet(
      `If ${isEffectUnknown ? 'this error means that the API rejected the request, and a retry fixes it' : 'a retry fixes this error'}, add this rule to .github/tf-recover.yml to have it retried:`,
      'yaml',
      yaml,
    ),
})

export type AdviceCode = keyof ReturnType<typeof adviceAt>

export interface Advice extends Message<AdviceCode> {
  /** Another way, which is second best. */
  alternative?: Advice
  /** It is added, and gives the code, unless this one has something to paste. */
  followedBy?: Advice
}

export interface WordedAdvice extends Words {
  code: AdviceCode
  alternative?: WordedAdvice
}

export const advice = makerOf<ReturnType<typeof adviceAt>>()

/** Making a catalogue takes many times as long as wording a piece of advice from it. */
const CATALOGUES = new WeakMap<Place, ReturnType<typeof adviceAt>>()

export function wordAdvice(given: Advice, place = ANYWHERE): WordedAdvice {
  const { code, followedBy, alternative } = given
  const catalogue = cached(CATALOGUES, place, () => adviceAt(place))
  const said = word<AdviceCode, string | Words>(catalogue, given)
  const words = typeof said === 'string' ? { text: said } : said
  const more = followedBy && !words.snippet ? wordAdvice(followedBy, place) : undefined
  return {
    ...{ code, ...words },
    ...(more && { ...more, text: `${words.text} ${more.text}` }),
    ...(alternative && { alternative: wordAdvice(alternative, place) }),
  }
}
