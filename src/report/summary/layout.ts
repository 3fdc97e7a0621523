/** The sections of a summary, from the last to be cut to the first. */
const IMPORTANCE = [
  'verdict',
  'next steps',
  'cautions',
  'operations in flight',
  'failures',
  'conflicts',
  'takeovers',
  'notices',
  'changes',
  'deferred blocks',
  'stages',
  'differences',
  'lasting fixes',
  'recurring flakes',
  'more next steps',
  'more failures',
  'more conflicts',
  'other changes',
  'error messages',
  'lines of the diff',
] as const

/** A part of a summary that can lose items and still be valid Markdown. */
export interface Section {
  name: (typeof IMPORTANCE)[number]
  head?: string
  /** Each starts on a new line. A section without items is not shown. */
  items: string[]
  tail?: string
}

/** Enough for a note that names every section. */
const NOTE_BYTES = 820

/** A section that is folded until it is clicked. `title` may hold nothing from outside. */
export function collapsed(title: string, section: Section): Section {
  return {
    ...section,
    head: `<details><summary>${title}</summary>\n${section.head ? `\n${section.head}` : ''}`,
    tail: `${section.tail ? `${section.tail}\n` : ''}\n</details>`,
  }
}

/** The sections in their order, in at most `limit` bytes, with a note of what was cut. */
export function layOut(sections: readonly Section[], limit: number): string {
  const whole = sections.map(render).join('')
  if (Buffer.byteLength(whole) <= limit) return whole
  if (limit < NOTE_BYTES) return ''

  const fitted = new Map<Section, Section>()
  const losses: string[] = []
  const rank = ({ name }: Section) => IMPORTANCE.indexOf(name)
  let room = limit - NOTE_BYTES
  for (const section of sections.toSorted((a, b) => rank(a) - rank(b))) {
    const shortened = shorten(section, room)
    const lost = section.items.length - shortened.items.length
    if (lost > 0) losses.push(`${lost} of ${section.items.length} ${section.name}`)
    fitted.set(section, shortened)
    room -= Buffer.byteLength(render(shortened))
  }
  const note =
    `> ✂️ Cut to fit GitHub's size limit: ${losses.join(', ')}. ` +
    'The JSON report in the `report-file` output has everything.\n'
  return sections.map((section) => render(fitted.get(section) ?? section)).join('') + note
}

function shorten(section: Section, room: number): Section {
  let left = room - Buffer.byteLength(render({ ...section, items: [''] }))
  const end = section.items.findIndex((item) => (left -= Buffer.byteLength(item) + 1) < 0)
  return end < 0 ? section : { ...section, items: section.items.slice(0, end) }
}

function render({ head, items, tail }: Section): string {
  if (items.length === 0) return ''
  return `${[head, items.join('\n'), tail].filter((part) => part !== undefined).join('\n')}\n\n`
}
