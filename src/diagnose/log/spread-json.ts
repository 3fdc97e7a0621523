import { detach } from './bounded.js'
import { LINE_LIMIT } from './lines.js'

const FIRST_KEY = /^\s{0,64}"@(?:level|message)": ?"/
const JSON_LINE = /^(?:["{}[\]\d-]|true|false|null)/

/** Puts one of Terraform's JSON events back on one line, after `jq` or a viewer has spread it. */
export class SpreadJson {
  private text = ''
  private depth = 0

  constructor(private readonly emit: (line: string) => void) {}

  /** How many characters are held. */
  get size(): number {
    return this.text.length
  }

  /** Consumes the line if it is part of an event, and returns whether it did. */
  take(line: string): boolean {
    if (this.depth === 0) {
      if (!FIRST_KEY.test(line)) return false
      this.text = '{'
      this.depth = 1
    }
    const part = line.trim()
    if (part !== '' && !JSON_LINE.test(part)) {
      this.close()
      return false
    }
    if (/^[}\]]/.test(part)) this.depth--
    // In an array of events, a comma or the next one's brace follows.
    this.text += this.depth === 0 ? '}' : detach(part)
    if (this.depth > 0 && /[{[]$/.test(part)) this.depth++
    if (this.depth === 0 || this.text.length > LINE_LIMIT) this.close()
    return true
  }

  /** Emits what has been collected, even if the event is incomplete. */
  close(): void {
    const { text } = this
    this.text = ''
    this.depth = 0
    if (text !== '') this.emit(text)
  }
}
