import { HEAD } from '../../../src/support/long-forms.js'
import { Redactor } from '../../../src/support/redactor.js'
import { oneLine } from '../../../src/support/text.js'
import { quote } from '../../../src/terraform/address.js'

function redact(secrets, text) {
  const redactor = new Redactor()
  for (const secret of secrets) redactor.add(secret)
  return redactor.redact(text)
}

const SECRET = 'p@ss "w<rd" ${x}'

test.each([
  ['as it is', SECRET],
  ['quoted', 'p@ss \\"w<rd\\" ${x}'],
  ['quoted twice', 'p@ss \\\\\\"w<rd\\\\\\" ${x}'],
  ["in Go's JSON", 'p@ss \\"w\\u003crd\\" ${x}'],
  ['in HCL', 'p@ss \\"w<rd\\" $${x}'],
  ['in base64', btoa(SECRET)],
  ['in a query', 'p%40ss+%22w%3Crd%22+%24%7Bx%7D'],
  ['in a path', encodeURIComponent(SECRET)],
])('hides a secret %s', (_, form) => {
  expect(redact([SECRET], `a${form}z`)).toBe('a***z')
})

describe('a secret in another encoding', () => {
  const secret = "p@s~w*d (9)+é<>&'?\u00a0😀?>y"
  const bytes = Buffer.from(secret)
  const hex = (char, digits) => char.charCodeAt(0).toString(16).padStart(digits, '0')
  const goEscape = encodeURIComponent(secret).replace(/[!'()*]/g, (char) => `%${hex(char, 2)}`)
  const asciiJson = secret.replace(/[^ -~]/g, (char) => `\\u${hex(char, 4)}`)
  const entities = { '<': '&lt;', '>': '&gt;', '&': '&amp;', "'": '&#39;', é: '&#xE9;' }

  test.each([
    ["Go's QueryEscape", goEscape.replaceAll('%20', '+')],
    ["Go's PathEscape", goEscape.replace(/%(40|2B|26)/g, decodeURIComponent)],
    ['encodeURIComponent', encodeURIComponent(secret)],
    ['a URL in a URL', encodeURIComponent(goEscape)],
    ['base64url', bytes.toString('base64url')],
    ['base64 in a URL', encodeURIComponent(bytes.toString('base64'))],
    ['HTML', secret.replace(/[<>&'é]/g, (char) => entities[char])],
    ['ASCII-only JSON', asciiJson],
    ['ASCII-only JSON, quoted again', asciiJson.replaceAll('\\', '\\\\')],
    ["Go's %+q", asciiJson.replace('\\ud83d\\ude00', '\\U0001f600')],
    ['HCL', quote(secret).slice(1, -1)],
    ['hex', bytes.toString('hex')],
    ['upper-case hex with colons', bytes.toString('hex').toUpperCase().match(/../g).join(':')],
    ["Go's list of bytes", bytes.join(' ')],
    ["Go's %#v", [...bytes].map((byte) => `0x${byte.toString(16)}`).join(', ')],
  ])('is hidden in %s', (_, form) => {
    expect(redact([secret], `line\ngot [${form}] back`)).toBe('line\ngot [***] back')
  })

  test.each(['me', 'bob', 'root'])('is hidden in base64 after "%s:"', (user) => {
    const basic = Buffer.from(`${user}:${secret}`).toString('base64')
    expect(redact([secret], `Basic ${basic}`)).toMatch(/^Basic \w{4,6}\*\*\*=*$/)
  })

  test('is hidden in HCL however short', () => {
    expect(redact(['a\u2028b'], `pin = ${quote('a\u2028b')}`)).toBe('pin = "***"')
  })

  test('costs other encoded text nothing', () => {
    const text = 'a%20b &amp; \\u00e9 \\Uffffffff [1 2 3 4] de:ad:be:ef c29tZXRoaW5nIGVsc2U='
    expect(redact([secret], text)).toBe(text)
  })
})

test.each([
  ['each member of a JSON array', ['["first-key", "other-key"]'], '+ "other-key",', '+ "***",'],
  ['each line of a field', ['{"pem":"first line\\nother line"}'], '+ other line', '+ ***'],
  ['a short one only as a word', ['web'], 'web website', '*** website'],
  ['a short one of letters and digits inside a word', ['hunter2'], 'db_hunter2x', 'db_***x'],
  ['both of two that overlap', ['abcdefgh', 'efghijkl'], '(abcdefghijkl)', '(***)'],
  ['the longer of two', ['abcdefgh', 'abcdefghij'], 'abcdefghij', '***'],
  ['each line', ['first line\n  second line\n'], '+ second line', '+ ***'],
  [
    'each field of a document',
    ['{"auth":{"key":"deep-value"}}'],
    'key = "deep-value"',
    'key = "***"',
  ],
  ['nothing that is in every text', ['true', 'a', ''], 'a true story', 'a true story'],
  ['a bearer token', [], 'Bearer abcdefgh12345678', 'Bearer ***'],
  ['a password in a URL', [], 'https://me:pw@host/x', 'https://me:***@host/x'],
  ['a signature in a URL', [], '/blob?sv=1&sig=abc%3D&x=1', '/blob?sv=1&sig=***&x=1'],
])('hides %s', (_, secrets, text, shown) => {
  expect(redact(secrets, text)).toBe(shown)
})

describe('a text of several slices', () => {
  const secret = 'correct "horse" battery'
  const spellings = [secret, encodeURIComponent(secret), Buffer.from(secret).join(', ')]

  test.each([' | ', '\n'])('hides each secret that a slice cuts, between %j', (gap) => {
    const forms = Array.from({ length: 12_000 }, (_, index) => spellings[index % 3])
    const text = [...forms, 'Bearer abcdefgh12345678'].join(gap)
    expect(redact([secret], text)).toBe([...forms.fill('***'), 'Bearer ***'].join(gap))
  })

  test('hides a secret of short lines wherever it is cut', () => {
    const text = 'pin\n123\n456 '.repeat(20_000)
    expect(redact(['pin\n123\n456'], text)).toBe('*** '.repeat(20_000))
  })

  test('hides a secret in one giant run of base64', () => {
    const padding = 'x'.repeat(4_500_000)
    const shown = redact([secret], btoa(padding + secret + padding))
    expect(shown.split('***').map(({ length }) => Math.round(length / 100))).toEqual([
      60_000, 60_000,
    ])
  })
})

test.each(['ends-in-a-stop.', 'has two  spaces'])('hides %j in a part of a sentence', (secret) => {
  expect(redact([secret], `(${oneLine(`Bad: ${secret}`)})`)).toBe('(Bad: ***)')
})

describe('among many lines with escapes', () => {
  const lines = Array.from({ length: 100 }, (_, n) => `{"at":"06:07:08:09","to":"\\"/a%20${n}\\""}`)
  const around = (middle) => [...lines, middle, ...lines].join('\n')

  test.each([
    [
      'a secret with one escape, far from its start',
      'correct-horse battery',
      'correct-horse%20battery',
    ],
    ['one behind two layers', 'correct "horse"', 'correct %5C"horse%5C"'],
    ['base64 with an escape in it', 'correct-horse', btoa('-correct-horse').replace('Z', '%5A')],
  ])('%s is hidden', (_, secret, form) => {
    const shown = redact([secret], around(`<${form}>`)).split('\n')
    expect(shown.splice(100, 1)[0]).toMatch(/^<\w?\*{3}=?>$/)
    expect(shown).toEqual([...lines, ...lines])
  })

  test('a short secret is hidden where only an escape makes it a word of its own', () => {
    expect(redact(['abc'], around('x%20abc xabc'))).toBe(around('x%20*** xabc'))
  })

  test('two lines that are decoded together are not taken for one text', () => {
    const text = around('%20ab\nplain\ncd%20')
    expect(redact(['ab\ncd'], text)).toBe(text)
  })
})

test('each of many secrets that start alike is hidden, and no text that only starts so', () => {
  const secrets = Array.from({ length: 500 }, (_, n) => `postgres://${n * 7}`)
  expect(redact(secrets, 'postgres://1 postgres://707 postgres://3493.')).toBe(
    'postgres://1 *** ***.',
  )
})

describe('secrets too long to be kept in every spelling', () => {
  const start = 'Shared start. '.repeat(30)
  const [one, other] = [`${start}One\nEnd`, `${start}Other`]

  test.each([
    ['as they are', (text) => text],
    ['in upper case', (text) => text.toUpperCase()],
    ['quoted', (text) => JSON.stringify(text).slice(1, -1)],
    ['in base64 twice', (text) => btoa(btoa(text))],
  ])('are hidden whole %s', (_, spell) => {
    expect(redact([one, other], `<${spell(other)}> <${spell(one)}>`)).toMatch(
      /^<\*{3}=*> <\*{3}=*>$/,
    )
  })

  test('one that is learnt after its start was seen is hidden too', () => {
    const redactor = new Redactor([one])
    expect(redactor.redact(other)).toBe(other)

    redactor.add(other)

    expect(redactor.redact(other)).toBe('***')
  })

  test.each([HEAD - 1, HEAD, HEAD + 1])('one of %i characters is hidden', (length) => {
    const secret = start.slice(0, length - 1) + '!'
    expect(redact([secret, other], `<${secret}>`)).toBe('<***>')
  })
})
