// Messages that outlive a process, for the post step and cleanup. Each is its own file in the run's
// private directory, written atomically.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { sha256 } from '../../support/digest.js'

interface Format {
  stringify(value: unknown): string
  parse(text: string): unknown
}

/** Declares a topic. `key` gives each directory or unit a mailbox of its own. */
export function topic<Message>(name: string, format: Format = JSON) {
  return (exchange: string, key = '') =>
    new Mailbox<Message>(path.join(exchange, `${name}-${sha256(key)}`), format)
}

/** Messages come oldest first. They are not validated, since the same build wrote them. */
class Mailbox<Message> {
  private readonly seen = new Set<string>()

  constructor(
    private readonly folder: string,
    private readonly format: Format,
  ) {}

  /** Whether anything was ever sent. */
  get isUsed(): boolean {
    return fs.existsSync(this.folder)
  }

  send(message: Message): void {
    // If the run's directory is gone, drop the message: the suite must still get its result.
    if (!fs.existsSync(path.dirname(this.folder))) return
    fs.mkdirSync(this.folder, { recursive: true })
    const file = path.join(this.folder, `${Date.now()}-${randomUUID()}`)
    fs.writeFileSync(file, this.format.stringify(message), { mode: 0o600 })
    fs.renameSync(file, `${file}.json`)
  }

  /** The messages that this reader has not had yet. They stay for other readers. */
  read(): Message[] {
    const names = this.isUsed ? fs.readdirSync(this.folder).sort() : []
    const unread = names.filter((name) => name.endsWith('.json') && !this.seen.has(name))
    return unread.map((name) => {
      this.seen.add(name)
      return this.format.parse(fs.readFileSync(path.join(this.folder, name), 'utf8')) as Message
    })
  }
}
