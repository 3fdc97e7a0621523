// Next steps, lasting fixes and cautions. The report has each one's `code` beside its text.
import { makerOf, word, type Message } from './catalogue.js'
import { ANYWHERE, type Place, type Words } from './place.js'
import { platformAdvice } from './platform-advice.js'
import { resourceAdvice } from './resource-advice.js'
import { stateAdvice } from './state-advice.js'

const adviceAt = (place: Place) => ({
  ...resourceAdvice(place),
  ...stateAdvice(place),
  ...platformAdvice(place),
  /** That of the rule which has matched the error. */
  'by-rule': (text: string) => text,
})

export type AdviceCode = keyof ReturnType<typeof adviceAt>

export interface CodedAdvice extends Message<AdviceCode> {
  /** Another way, which is second best. */
  alternative?: Advice
  /** It is added, and gives the code, unless this one has something to paste. */
  followedBy?: Advice
}

export type Advice =
  | CodedAdvice
  | {
      text: string
      snippet?: Words['snippet']
      code?: undefined
      alternative?: Advice
      followedBy?: Advice
    }

export interface WordedAdvice extends Words {
  code?: AdviceCode
  alternative?: WordedAdvice
}

export const advice = makerOf<ReturnType<typeof adviceAt>>()

export function wordAdvice(given: Advice, place = ANYWHERE): WordedAdvice {
  const { followedBy, alternative } = given
  const said =
    'values' in given
      ? word<AdviceCode, string | Words>(adviceAt(place), given)
      : { text: given.text, snippet: given.snippet }
  const words = typeof said === 'string' ? { text: said } : said
  const more = followedBy && !words.snippet ? wordAdvice(followedBy, place) : undefined
  return {
    ...{ code: 'values' in given ? given.code : undefined, ...words },
    ...(more && { ...more, text: `${words.text} ${more.text}` }),
    ...(alternative && { alternative: wordAdvice(alternative, place) }),
  }
}
