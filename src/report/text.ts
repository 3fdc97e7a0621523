import { stripVTControlCharacters } from 'node:util'

/** Characters that steer a terminal or reorder text. Tabs and line feeds are left alone. */
const CONTROL = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** Text with plain line feeds, no colour, and every other control character spelled out. */
export function printable(text: string): string {
  if (text.search(CONTROL) < 0) return text
  return stripVTControlCharacters(text).replace(/\r\n?/g, '\n').replace(CONTROL, unicodeEscape)
}

export const unicodeEscape = (char: string) =>
  `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`

/**
 * Printable text that a GitHub runner cannot read as a workflow command. The runner obeys
 * `::name::` at the start of a line and `##[name]` anywhere, so a space breaks up each.
 */
export function inert(text: string): string {
  const plain = printable(text).replaceAll('##[', '## [')
  if (!plain.includes('::')) return plain
  return plain
    .split('\n')
    .map((line) => line.replace(/^([\s\p{Cf}]*):(?=:.*::)/u, '$1: '))
    .join('\n')
}

export function oneLine(text: string): string {
  return printable(text)
    .trim()
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ' : gap))
}

/** At most `length` UTF-16 units, ending in an ellipsis if anything was cut. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

export function indent(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by)
}
