// Finds Terraform's errors in a log, whatever has wrapped, prefixed or interleaved them.
import { isProvisionerError } from '../message.js'
import type { Circumstances, Diagnostic } from '../types.js'
import { BlockScanner, endsDiagnostic } from './blocks.js'
import { detach, RecentMap } from './bounded.js'
import { readEvent, type LogEvent } from './events.js'
import { LINE_LIMIT } from './lines.js'
import { stripPrefixes, withoutColour, type Line } from './prefix.js'
import { isProvisioner, Remarks, sourcesOfProvisioners } from './provisioners.js'
import { RunTracker } from './run.js'
import { SpreadJson } from './spread-json.js'
import { SteadyPrefixes } from './steady-prefix.js'
import type { Found } from './text-diagnostic.js'
import { afterWrapUp, isQuoteOf, SeenErrors } from './wrap-up.js'

/** One error in a log, with what a `Classifier` needs to know about it. */
export interface LogEntry {
  diagnostic: Diagnostic
  circumstances: Circumstances
  /** The Go test whose output held it. */
  test?: string
}

interface Writer {
  source: string
  blocks: BlockScanner
  json: SpreadJson
  run: RunTracker
  /** A wrap-up message is being written, and may quote errors that were already reported. */
  quoting: boolean
  test?: string
  /** Set if the writer is a provisioner. */
  remarks?: Remarks<LogEntry>
  /** The source line that logged the writer's last line, if that was a Go test's note. */
  lastNote?: { site: string; wasBlank: boolean }
}

const MOST_WRITERS = 512
/** In characters, over all writers. Above this, the writers that were quiet longest are closed. */
const MOST_HELD = 16_000_000
const LINES_BETWEEN_CHECKS = 64
const GO_INDENT = 4
const MOST_MISLEADING = 2000
/** How much of a quoted line is compared. Terraform wraps it, so only its start is unchanged. */
const UNWRAPPED = 50

/**
 * Finds Terraform's errors in a log of any form, a line at a time and in bounded memory. Each is
 * given to `onError` as soon as it is complete; without one, `end` returns them all.
 */
export class LogReader {
  private readonly collected: LogEntry[] = []
  private readonly writers = new RecentMap<Writer>(MOST_WRITERS, retire)
  private readonly seen = new SeenErrors()
  /** Terraform's errors in provisioners' output, which the provisioners' own errors quote. */
  private readonly nested = new SeenErrors()
  /** Provisioners' lines that would look like the end of an error when that error quotes them. */
  private readonly misleading = new RecentMap<true>(MOST_MISLEADING)
  private readonly prefixes = new SteadyPrefixes(
    (line) => this.read(line),
    (source) =>
      isProvisioner(source) || this.writers.get(source)?.blocks.inProvisionerError === true,
  )
  private latest?: Writer
  private hasProvisioners = false
  private lines = 0

  constructor(
    private readonly onError?: (entry: LogEntry) => void,
    /**
     * With `splitsWhenUnsure`, an "Error:" that may belong to the previous error counts as a new
     * one. A reader that decides on a rerun must not let one error hide inside another.
     */
    private readonly options: { splitsWhenUnsure?: boolean } = {},
  ) {}

  /** Takes one line, without its line ending. */
  push(line: string): void {
    this.prefixes.push(stripPrefixes(line.slice(0, LINE_LIMIT)))
    if (++this.lines % LINES_BETWEEN_CHECKS === 0) this.shed()
  }

  end(): LogEntry[] {
    this.prefixes.end()
    // Finish every writer before releasing remarks: a provisioner's error may be last in the log.
    this.writers.forEach(finish)
    this.writers.forEach(retire)
    this.writers.clear()
    return this.collected.splice(0)
  }

  private read(line: Line): void {
    const writer = this.writerOf(line.source)
    if (line.test && line.test !== writer.test) writer.test = detach(line.test)
    if (writer.json.take(line.text)) return
    const { lastNote } = writer
    const { note, text } = line
    writer.lastNote = note && { site: detach(note.site), wasBlank: text.trim() === '' }
    const isSameSite = note?.site === lastNote?.site
    if (note && !isSameSite) writer.blocks.close()
    // `t.Fatalf("Error: %v", err)` is the test's own. Terraform would print a blank line first.
    const isDoubtful = note !== undefined && !(isSameSite && lastNote?.wasBlank)
    const event = readEvent(text)
    if (this.isQuotedOutput(writer, text, event !== undefined)) return
    if (event) this.heed(writer, event, line)
    else this.readText(writer, line, isDoubtful)
  }

  private heed(writer: Writer, event: LogEvent, line: Line): void {
    if (event.type === 'wrapped') {
      this.readWrapped(event, line)
      return
    }
    // Standard output can cut into a box on standard error.
    if (!writer.blocks.inBox) writer.blocks.close()
    if (event.type === 'diagnostic') {
      this.accept(writer, event.found)
      return
    }
    writer.quoting = false
    writer.run.observe(event)
    const hasEnded = event.type === 'finished' || event.type === 'destroyed'
    if (hasEnded) this.dropRemarks(writer, event.address)
  }

  /** A provisioner's error quotes its output, which may be that of another Terraform. */
  private isQuotedOutput({ remarks, blocks }: Writer, line: string, isEvent: boolean): boolean {
    if (!remarks && this.misleading.size === 0) return false
    const text = line.trim()
    const start = text.slice(0, UNWRAPPED)
    if (!remarks && this.misleading.has(start) && blocks.quote(text)) return true
    if (remarks && (isEvent || endsDiagnostic(text))) this.misleading.set(start, true)
    return false
  }

  private readWrapped(wrapped: Line, outer: Line): void {
    for (const text of wrapped.text.replace(/\n$/, '').split('\n')) {
      const inner = stripPrefixes(text)
      const source = outer.source + wrapped.source + inner.source
      this.read({ ...inner, source, test: inner.test ?? wrapped.test ?? outer.test })
    }
  }

  private readText(writer: Writer, line: Line, isDoubtful: boolean): void {
    const quoted = line.text.trimStart().startsWith('│') ? undefined : afterWrapUp(line.text)
    // Indent a note's first line to match the lines that continue it.
    const padding = line.note ? ' '.repeat(line.note.indent + GO_INDENT) : ''
    if (quoted === undefined) writer.blocks.push(padding + line.text, isDoubtful)
    else this.startWrapUp(writer, line, quoted)
  }

  private startWrapUp(writer: Writer, line: Line, quoted: string): void {
    // Only the first line of a wrap-up message has its writer's prefix.
    const outer = this.writerOf(line.source.replace(/[^\n]{1,2000}\n$/, ''))
    for (const each of [writer, outer]) {
      finish(each)
      each.quoting = true
    }
    this.seen.expect()
    const rest = line.test ? outer : writer
    rest.blocks.push(quoted)
  }

  private accept(writer: Writer, found: Found): void {
    const { diagnostic } = found
    const { awaitsMore } = writer.run
    if (diagnostic.severity === 'warning') {
      if (awaitsMore) writer.run.add(found)
      return
    }
    if (writer.quoting && (this.seen.has(diagnostic) || this.finishOriginal(diagnostic))) return
    if (isProvisionerError(diagnostic)) {
      this.dropRemarks(writer, diagnostic.address)
      this.nested.expect()
    }
    if (writer.remarks && diagnostic.range) this.nested.remember(diagnostic)
    this.seen.remember(diagnostic)
    const isQuoted = awaitsMore && !writer.remarks && this.nested.has(diagnostic)
    writer.run.add(isQuoted ? { ...found, isQuoted } : found)
  }

  /** Finishes the error that a wrap-up quotes, if that has no box and is still open. */
  private finishOriginal(quote: Diagnostic): boolean {
    const author = [...this.writers.values()].find(
      ({ quoting, blocks }) =>
        !quoting && blocks.peek().some(({ diagnostic }) => isQuoteOf(quote, diagnostic)),
    )
    if (author) finish(author)
    return author !== undefined
  }

  /** Drops a resource's remarks once its provisioners end. Before 0.15 there is no address. */
  private dropRemarks({ source }: Writer, address: string | undefined): void {
    if (!this.hasProvisioners) return
    const sources = address
      ? sourcesOfProvisioners(source, address)
      : [...this.writers.keys()].filter((other) => other !== source && other.startsWith(source))
    for (const each of sources) {
      const provisioner = this.writers.get(each)
      if (!provisioner?.remarks) continue
      finish(provisioner)
      this.writers.delete(each)
    }
  }

  private writerOf(source: string): Writer {
    const known = this.writers.get(source)
    if (known && known === this.latest) return known
    this.latest = known ?? this.createWriter(source)
    this.writers.set(source, this.latest)
    return this.latest
  }

  private createWriter(source: string): Writer {
    const report = this.onError ?? ((entry: LogEntry) => this.collected.push(entry))
    const writer: Writer = {
      source: detach(source),
      remarks: isProvisioner(source) ? new Remarks(report) : undefined,
      quoting: false,
      blocks: new BlockScanner((found) => this.accept(writer, found)),
      json: new SpreadJson((text) => {
        const event = readEvent(text)
        if (event) this.heed(writer, event, { text, source: writer.source })
      }),
      run: new RunTracker((diagnostic, circumstances) => {
        const entry = { diagnostic, circumstances, ...(writer.test && { test: writer.test }) }
        if (writer.remarks) writer.remarks.add(entry)
        else report(entry)
      }, !this.options.splitsWhenUnsure),
    }
    this.hasProvisioners ||= writer.remarks !== undefined
    return writer
  }

  private shed(): void {
    const sizeOf = ({ blocks, json, run, remarks }: Writer) =>
      blocks.size + json.size + run.size + (remarks?.size ?? 0)
    let held = 0
    for (const writer of this.writers.values()) held += sizeOf(writer)
    for (const [source, writer] of this.writers) {
      if (held <= MOST_HELD) return
      held -= sizeOf(writer)
      retire(writer)
      this.writers.delete(source)
    }
  }
}

function finish({ blocks, json, run }: Writer): void {
  json.close()
  blocks.close()
  run.flush()
}

function retire(writer: Writer): void {
  finish(writer)
  writer.remarks?.release()
}

/** The errors and warnings in the human output of one command, such as `init` or `import`. */
export function readDiagnostics(text: string): Diagnostic[] {
  const diagnostics: Diagnostic[] = []
  const blocks = new BlockScanner(({ diagnostic }) => diagnostics.push(diagnostic))
  for (const line of text.split(/\r?\n/)) blocks.push(withoutColour(line))
  blocks.close()
  return diagnostics
}
