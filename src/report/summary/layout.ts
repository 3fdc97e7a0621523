import { plural } from '../../support/text.js'

/** The sections of a summary, from the last to be cut to the first. */
const IMPORTANCE = [
  'verdict',
  'causes',
  'next steps',
  'cautions',
  'cleanups',
  'operations in flight',
  'objects not destroyed',
  'stacks',
  'leftovers',
  'failures',
  'conflicts',
  'protected',
  'takeovers',
  'notices',
  'warnings',
  'changes',
  'drift',
  'outputs',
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
  'more protected',
  'other changes',
  'more drift',
  'more outputs',
  'error messages',
  'lines of the diff',
] as const

/** A part of a summary that can lose items and still be valid Markdown. */
export interface Section {
  name: (typeof IMPORTANCE)[number]
  title?: string
  head?: string
  /** Each starts on a new line. A section without items is not shown. */
  items: string[]
  tail?: string
}

/** Enough for a note that names every section. */
const NOTE_BYTES = 1200

/** A section that is folded until it is clicked, with `label`, which is HTML, for its title. */
export function collapsed(label: string, { name, head, items, tail }: Section): Section {
  const opening = `<details><summary>${label}</summary>\n${head ? `\n${head}` : ''}`
  return { name, head: opening, items, tail: `${tail ? `${tail}\n` : ''}\n</details>` }
}

/** The sections that have a `more ...` counterpart, which is cut sooner. */
type Foldable<Name = Section['name']> = Name extends `more ${infer Part}` ? Part : never

/** A section of which `most` items are in view, and the rest folded. Each item is one `noun`. */
export function partlyFolded(
  section: Section & { name: Foldable },
  most: number,
  noun: string,
): Section[] {
  const { name, head, items } = section
  const label = plural(items.length - most, most > 0 ? `more ${noun}` : noun)
  return [
    { ...section, items: items.slice(0, most) },
    collapsed(label, { name: `more ${name}`, head, items: items.slice(most) }),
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

function render({ title, head, items, tail }: Section): string {
  if (items.length === 0) return ''
  const parts = [title && `### ${title}\n`, head, items.join('\n'), tail]
  return `${parts.filter((part) => part !== undefined).join('\n')}\n\n`
}
