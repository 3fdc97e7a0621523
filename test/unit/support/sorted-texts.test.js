import fc from 'fast-check'
import { SortedTexts } from '../../../src/support/sorted-texts.js'

test('finds each text that stands at a place once, the shortest first', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab€'), maxLength: 5 })
  fc.assert(
    fc.property(fc.array(text, { size: 'medium' }), text, text, (texts, before, rest) => {
      const sorted = new SortedTexts()
      for (const one of texts) sorted.add(one)
      const expected = [...new Set(texts)].filter((one) => rest.startsWith(one)).sort()
      expect(sorted.at(before + rest, before.length)).toEqual(expected)
    }),
  )
})
