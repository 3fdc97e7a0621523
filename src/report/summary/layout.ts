import { plural } from '../../support/text.js'

/** The sections of a summary, from the last to be cut to the first. */
const IMPORTANCE = [
  'verdict',
  'causes',
  'next steps',
  'cautions',
  'operations in flight',
  'stacks',
  'failures',
  'conflicts',
  'takeovers',
  'notices',
  'warnings',
  'changes',
  'drift',
  'deferred blocks',
  'stages',
  'differences',
  'lasting fixes',
  'recurring flakes',
  'other ways',
  'more next steps',
  'more causes',
  'more stacks',
  'more warnings',
  'more failures',
  'more conflicts',
  'other changes',
  'more drift',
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
const NOTE_BYTES = 1200

/** A section that is folded until it is clicked. `title` is HTML. */
export function collapsed(title: string, section: Section): Section {
  return {
    ...section,
    head: `<details><summary>${title}</summary>\n${section.head ? `\n${section.head}` : ''}`,
    tail: `${section.tail ? `${section.tail}\n` : ''}\n</details>`,
  }
}

/** A section of which `most` items are in view, and the rest folded. `head` is that of both. */
export function partlyFolded(
  { name, title, head, items }: Section & { title: string },
  most: number,
  rest: { name: Section['name']; noun: string },
): Section[] {
  const folded = items.slice(most)
  return [
    {
      name,
      head: [title && `### ${title}\n`, head].filter(Boolean).join('\n') || undefined,
      items: items.slice(0, most),
    },
    collapsed(plural(folded.length, most > 0 ? `more ${rest.noun}` : rest.noun), {
      name: rest.name,
      head,
      items: folded,
    }),
  ]
}

/** The sections in their order, in at most `limit` bytes, with a note of what was cut. */
export function layOut(sections: readonly Section[], limit: number): string {
  const whole = sections.map(render).join('')
  if (Buffer.byteLength(whole) <= limit) return whole
  if (limit < NOTE_BYTES) return ''

  const fitted = new Map<Section, Section>()
  const losses = new Map<string, { lost: number; all: number }>()
  const rank = ({ name }: Section) => IMPORTANCE.indexOf(name)
  let room = limit - NOTE_BYTES
  for (const section of sections.toSorted((a, b) => rank(a) - rank(b))) {
    const shortened = shorten(section, room)
    const lost = section.items.length - shortened.items.length
    const tally = losses.get(section.name) ?? { lost: 0, all: 0 }
    losses.set(section.name, { lost: tally.lost + lost, all: tally.all + section.items.length })
    fitted.set(section, shortened)
    room -= Buffer.byteLength(render(shortened))
  }
  const cuts = [...losses].flatMap(([name, { lost, all }]) =>
    lost > 0 ? `${lost} of ${all} ${name}` : [],
  )
  const note =
    `> ✂️ Cut to fit GitHub's size limit: ${cuts.join(', ')}. ` +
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
