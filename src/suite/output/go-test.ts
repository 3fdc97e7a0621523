import { detach, RecentMap } from '../../diagnose/log/bounded.js'
import { readEvent } from '../../diagnose/log/events.js'
import { blamesTerraform, isTestComplaint, isProgress } from './notes.js'

/** What a Go test's own output says of why it failed. */
export type GoTestAccount =
  /** The test's last log message is not about Terraform. */
  | { kind: 'own-words'; text: string }
  /** Terraform failed during the test, but succeeded later. */
  | { kind: 'got-over' }
  | { kind: 'blames-terraform' | 'silent' }

/** One `t.Log` or `t.Error`. */
interface Note {
  site: string
  text: string
  /** testify's "Received unexpected error", which is certain to have failed the test. */
  isReport: boolean
  quotesError: boolean
  /** The note quotes a command's standard error. */
  hasStderr: boolean
}

const UNREAD = { isReport: false, quotesError: false, hasStderr: false }
const MOST_SITES = 64
const ERROR = /╷|│ Error: |"@level": ?"error"|; Error: \S|^\s*on \S+ line \d+(?:, in .+)?:$/
const PLAIN_ERROR = /(?:^\s*|: )Error: \S/
const SUMMARY = /\bError: (\S.{20,59})/
const OPENS_ERROR = /^(?:╷|│|Error: )/
const STDERR = /error while running command: exit status \d+; *[^\s}.…]/
const COMMAND = /^Running command (?:terraform|tofu|terragrunt) with args \[/
const SUCCESS = /(?:^\s*|"@message": ?")(Apply|Destroy) complete!/

/** Follows one Go test, to tell whether it was Terraform's error that failed it. */
export class GoTest {
  private error: 'none' | 'open' | 'got-over' = 'none'
  private isDestroying = false
  private failedInDestroy = false
  private report: 'none' | 'vague' | 'quoted' = 'none'
  private note?: Note
  /** By source line (site), the latest note that could be the failure. Oldest first. */
  private readonly words = new RecentMap<{ text: string; isOwn: boolean }>(MOST_SITES)
  /** The sites that log Terraform's output, perhaps a line at a time. */
  private readonly relays = new RecentMap<true>(MOST_SITES)
  /** The start of Terraform's latest error, to recognise it when a note repeats it. */
  private summary?: string
  private blankSite?: string
  private earlier?: GoTestAccount

  constructor(private readonly onComplaint: (text: string) => void) {}

  /** Reads the first line of a note. */
  begin(site: string, text: string): void {
    this.close()
    this.note = { site: detach(site), text: detach(text.trim()), ...UNREAD }
    // Terraform prints a blank line before an error, and `t.Fatalf("Error: %v", err)` does not.
    this.follow(text, this.blankSite === site)
    this.blankSite = this.note.text === '' ? this.note.site : undefined
  }

  /** Reads any line that does not start a note. */
  hear(text: string, isInNote: boolean): void {
    if (!isInNote) this.close()
    if (this.note?.text === '') this.note.text = detach(text.trim())
    this.follow(text, true)
  }

  /** The test runs again, as with `-count`. A flake now does not excuse an earlier failure. */
  restart(): void {
    const account = this.account()
    if (account.kind === 'own-words') this.earlier = account
    this.report = 'none'
    this.words.clear()
  }

  account(): GoTestAccount {
    this.close()
    if (this.earlier) return this.earlier
    const gotOver = this.error === 'got-over'
    if (this.report === 'quoted' || (this.report === 'vague' && !gotOver)) {
      return { kind: 'blames-terraform' }
    }
    const last = [...this.words.values()].at(-1)
    if (!last) return { kind: gotOver ? 'got-over' : 'silent' }
    return last.isOwn || gotOver
      ? { kind: 'own-words', text: last.text }
      : { kind: 'blames-terraform' }
  }

  private follow(text: string, mayStartError: boolean): void {
    const { note } = this
    if (COMMAND.test(text)) this.isDestroying = /\bdestroy\b/.test(text)
    const success = SUCCESS.exec(text)?.[1]
    // A successful destroy after a failed apply is only cleanup, and not a recovery.
    const makesUp = success === 'Apply' || (success !== undefined && this.failedInDestroy)
    if (makesUp && this.error === 'open') this.error = 'got-over'
    const isError = ERROR.test(text) || (mayStartError && PLAIN_ERROR.test(text))
    if (isError) {
      this.error = 'open'
      this.failedInDestroy = this.isDestroying
      const summary = SUMMARY.exec(text)?.[1]
      if (summary) this.summary = detach(summary)
    }
    if (!note) return
    note.isReport ||= text.includes('Received unexpected error:')
    note.hasStderr ||= STDERR.test(text)
    note.quotesError ||= isError || (this.summary !== undefined && text.includes(this.summary))
  }

  private close(): void {
    const { note } = this
    this.note = undefined
    if (note?.isReport) this.heedReport(note)
    else if (note?.text) this.heedNote(note)
  }

  private heedReport({ site, quotesError, hasStderr }: Note): void {
    if (quotesError) this.report = 'quoted'
    else if (hasStderr) this.onComplaint('A command other than Terraform failed.')
    else if (this.report === 'none') this.report = 'vague'
    this.words.set(site, { text: 'Received unexpected error', isOwn: false })
  }

  private heedNote({ site, text, quotesError, hasStderr }: Note): void {
    const isOutput = readEvent(text) !== undefined || SUCCESS.test(text)
    if (!this.relays.has(site) && (isOutput || (quotesError && OPENS_ERROR.test(text)))) {
      this.relays.set(site, true)
      this.words.delete(site)
    }
    const isRelayed = this.relays.has(site)
    const isRepeated = this.summary !== undefined && text.startsWith(this.summary)
    if (!isRelayed && !isRepeated && isTestComplaint(site, text))
      this.onComplaint(`${site}: ${text}`)
    else if (quotesError) this.words.set(site, { text, isOwn: false })
    else if (!isRelayed && !isProgress(text)) {
      this.words.set(site, { text, isOwn: hasStderr || !blamesTerraform(text) })
    }
  }
}
