// YAML as Helm reads it: version 1.1, but with Go's numbers, and with dates and `12:30` left as text.
import { parse, type ScalarTag } from 'yaml'
import { textAt } from '../../support/json.js'

const NUMBER: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  test: /^[-+]?(0x[\da-f_]+|0o[0-7_]+|0b[01_]+|(\.\d+|\d[\d_]*(\.[\d_]*)?)(e[-+]?\d+)?)$/i,
  resolve(text) {
    const digits = text.replace(/^[-+]|_/g, '').replace(/^0(?=[0-7]+$)/, '0o')
    const size = Number(digits)
    // A commit's hash, such as `12e4567`, may be too large to be a number.
    if (!Number.isFinite(size)) return text
    return text.startsWith('-') ? -size : size
  },
}

/** Throws on an error in the text, unless it is `silent`. Then it gives the first document. */
export function parseAsHelm(text: string, logLevel: 'error' | 'silent'): unknown {
  return parse(text, {
    ...{ version: '1.1', uniqueKeys: false, maxAliasCount: -1, logLevel },
    customTags: (tags) => [
      ...tags.filter((one) => !/:(int|float|timestamp)$/.test(textAt(one, 'tag') ?? '')),
      NUMBER,
      { ...NUMBER, tag: 'tag:yaml.org,2002:int' },
    ],
  })
}
