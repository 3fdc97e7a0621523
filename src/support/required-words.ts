// Works out from a regular expression which words a text must have for it to match.
import { RegExpParser, type AST } from '@eslint-community/regexpp'
import { uniq } from 'es-toolkit/array'
import { sumBy } from 'es-toolkit/math'

/** Words are cut to this length, since a longer word is hardly rarer. */
const LONGEST = 12
/** The most alternative spellings to track for one stretch of a pattern. */
const MOST_SPELLINGS = 12
/** Means that no word is required, since every text contains the empty word. */
const NONE = ['']

interface Words {
  /** All that a part of a pattern can match, if that is only a few words. */
  exact?: string[]
  /** Every match of this part contains one of these words. */
  required: string[]
}

/** Words of ASCII in lower case, of which every match has at least one, in either case. */
export function requiredWords({ source, flags }: Pick<RegExp, 'source' | 'flags'>): string[] {
  // With the `u` or `v` flag, an ASCII letter may match a non-ASCII one.
  if (/[uv]/.test(flags)) return NONE
  const { required } = ofAny(new RegExpParser().parsePattern(source).alternatives.map(ofSequence))
  return uniq(required.map((word) => word.slice(0, LONGEST)))
}

function ofElement(element: AST.Element | AST.CharacterClassElement): Words {
  switch (element.type) {
    case 'Character':
      if (element.value > 0x7f) break
      return exactly([String.fromCharCode(element.value).toLowerCase()])
    case 'CharacterClass':
      if (element.negate || element.elements.length === 0) break
      return ofAny(element.elements.map(ofElement))
    case 'Group':
    case 'CapturingGroup':
      return ofAny(element.alternatives.map(ofSequence))
    case 'Assertion':
      return exactly([''])
    case 'Quantifier': {
      const once = ofElement(element.element)
      if (element.min > 0) return { required: once.required }
      if (element.max === 1) return ofAny([once, exactly([''])])
      break
    }
    default:
  }
  return { required: NONE }
}

function exactly(words: string[]): Words {
  return { exact: words, required: words }
}

function ofAny(choices: Words[]): Words {
  const required = choices.flatMap((one) => one.required)
  const isExact = choices.every(({ exact }) => exact)
  return { exact: isExact ? choices.flatMap(({ exact = [] }) => exact) : undefined, required }
}

function ofSequence({ elements }: AST.Alternative): Words {
  let [best, stretch, isWhole] = [NONE, [''], true]
  for (const { exact, required } of elements.map(ofElement)) {
    if (exact && stretch.length * exact.length <= MOST_SPELLINGS) {
      stretch = stretch.flatMap((start) => exact.map((end) => start + end))
    } else {
      best = rarer(rarer(best, stretch), required)
      stretch = exact ?? ['']
      isWhole = false
    }
  }
  return { exact: isWhole ? stretch : undefined, required: rarer(best, stretch) }
}

function rarer(some: string[], others: string[]): string[] {
  return sumBy(others, oddsOf) < sumBy(some, oddsOf) ? others : some
}

/** A rough guess at how often a word turns up. A number is far rarer than as many letters. */
function oddsOf(word: string): number {
  return 2 ** -(Math.min(word.length, LONGEST) + (/\d\d/.test(word) ? 6 : 0))
}
