import { cached } from './lazy.js'
import { SortedTexts } from './sorted-texts.js'

/** A form of this length or more is searched for by its head, which is this many characters. */
export const HEAD = 200

/**
 * The long spellings of secrets. Together they are several times the size of the secrets, and
 * hardly any turns up. So each is dropped, and made again once a text is found to have its head.
 */
export class LongForms {
  private readonly byHead = new Map<string, { unspelt: string[]; forms?: SortedTexts }>()

  constructor(private readonly formsOf: (secret: string) => Iterable<string>) {}

  /** Returns the head to search for. */
  add(form: string, secret: string): string {
    // A slice would keep the whole form in memory.
    const head = structuredClone(form.slice(0, HEAD))
    cached(this.byHead, head, () => ({ unspelt: [] })).unspelt.push(secret)
    return head
  }

  /** The forms that occur in `text` at `start`, where `head` has been found. */
  at(head: string, text: string, start: number): string[] {
    const entry = this.byHead.get(head)
    if (!entry) return []
    entry.forms ??= new SortedTexts()
    for (const secret of new Set(entry.unspelt.splice(0))) {
      for (const form of this.formsOf(secret)) if (form.startsWith(head)) entry.forms.add(form)
    }
    return entry.forms.at(text, start)
  }
}
