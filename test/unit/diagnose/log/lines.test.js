import { LINE_LIMIT, readLines } from '../../../../src/diagnose/log/lines.js'

async function linesOf(bytes, chunkSize) {
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize)
  }
  const lines = []
  for await (const batch of readLines(chunks())) lines.push(...batch)
  return lines
}

const LINES = ['╷', '│ Error: naïve 🙂', '', 'x'.repeat(80), 'last']
const utf16 = (text) => Buffer.from(text, 'utf16le')

describe.each([1, 3, 65_536])('in chunks of %i bytes', (size) => {
  test.each([
    ['UTF-8', Buffer.from(LINES.join('\n'))],
    ['a byte-order mark', Buffer.from(`\uFEFF${LINES.join('\n')}\n`)],
    ['CRLF', Buffer.from(LINES.join('\r\n'))],
    ['CR', Buffer.from(LINES.join('\r'))],
    ['UTF-16LE', utf16(`\uFEFF${LINES.join('\r\n')}`)],
    ['UTF-16BE', utf16(`\uFEFF${LINES.join('\n')}`).swap16()],
  ])('%s gives the same lines', async (_, bytes) => {
    expect(await linesOf(bytes, size)).toEqual(LINES)
  })

  test.each([
    ['UTF-16LE', utf16(LINES.join('\n'))],
    ['UTF-16BE', utf16(LINES.join('\n')).swap16()],
  ])('%s without a mark is refused by name', async (_, bytes) => {
    await expect(linesOf(bytes, size)).rejects.toThrow('UTF-16 with no byte order mark')
  })
})

test('an endless line is cut, and the next is read whole', async () => {
  const lines = await linesOf(Buffer.from(`${'x'.repeat(3 * LINE_LIMIT)}\nnext`), 65_536)
  expect(lines.map(({ length }) => length)).toEqual([LINE_LIMIT, 4])
})
