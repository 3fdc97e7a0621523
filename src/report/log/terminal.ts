// The log as a run goes, for a terminal here and for the runner in `action.ts`.
import type { RunRecord } from '../../record/record.js'
import { occasionalProgress, type Log, type Progress } from '../../runtime/log.js'
import type { UiEvent } from '../../terraform/events/events.js'
import { renderEvent } from '../../terraform/events/render.js'
import { clip, inert, oneLine } from '../text.js'
import { describeWait } from '../verdict.js'
import { closingText } from './closing.js'

interface Screen {
  write(text: string, onDelivered?: () => void): unknown
  isTTY?: boolean
  columns?: number
}

const STYLES = { bold: '1', red: '1;31', green: '1;32', yellow: '1;33', cyan: '36' }
type Style = keyof typeof STYLES

const OUTCOME_STYLES = { clean: 'green', recovered: 'yellow', failed: 'red' } as const

/** The start of a line that Terraform would have coloured: a diagnostic, or a mark in a diff. */
const MARK = /^( *)(Error:|Warning:|-\/\+|\+\/-|(?<= )[-+~](?= ))/gm
const MARK_STYLES: Record<string, Style> = { 'Error:': 'red', '-': 'red', '+': 'green' }

const ERASE_LINE = '\r\x1b[K'
const DEFAULT_COLUMNS = 80

/** The CLI's log. It escapes text as the action's log does, since the CLI runs in workflows too. */
export class TerminalLog implements Log {
  private countdownShown = false
  private readonly plainProgress = occasionalProgress((wait) => this.info(describeWait(wait)))

  constructor(
    private readonly stdout: Screen,
    private readonly stderr: Screen,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  group(title: string): void {
    this.print(`\n${this.paint('bold', `==> ${inert(oneLine(title))}`)}`)
  }

  endGroup(): void {
    this.eraseCountdown()
  }

  output(event: UiEvent): void {
    const text = renderEvent(event)
    const colour = (_: string, margin: string, mark: string) =>
      margin + this.paint(MARK_STYLES[mark] ?? 'yellow', mark)
    if (text !== undefined) this.print(inert(text).replace(MARK, colour))
  }

  info(text: string): void {
    this.print(`${this.paint('cyan', 'tf-recover:')} ${inert(text)}`)
  }

  progress(wait: Progress | null): void {
    this.eraseCountdown()
    if (!this.isLive(this.stdout)) this.plainProgress(wait)
    else if (wait) this.drawCountdown(wait)
  }

  drained(): Promise<void> {
    return new Promise((resolve) => this.stdout.write('', () => resolve()))
  }

  /** Prints the verdict: on standard error, if the run failed. */
  close(record: RunRecord): void {
    const screen = record.outcome === 'failed' ? this.stderr : this.stdout
    const text = inert(closingText(record)).replace(/.*/, (verdict) =>
      this.paint(OUTCOME_STYLES[record.outcome], verdict, screen),
    )
    this.print(`\n${text}`, screen)
  }

  private print(text: string, screen = this.stdout): void {
    this.eraseCountdown()
    screen.write(`${text}\n`)
  }

  private drawCountdown(wait: Progress): void {
    // A wrapped line cannot be erased, so shorten the description to keep the times in view.
    const width = (this.stdout.columns || DEFAULT_COLUMNS) - 1
    const room = Math.max(1, width - describeWait({ ...wait, waitingFor: '' }).length)
    const line = describeWait({ ...wait, waitingFor: clip(inert(oneLine(wait.waitingFor)), room) })
    this.stdout.write(this.paint('cyan', clip(line, width)))
    this.countdownShown = true
  }

  private eraseCountdown(): void {
    if (this.countdownShown) this.stdout.write(ERASE_LINE)
    this.countdownShown = false
  }

  private paint(style: Style, text: string, screen = this.stdout): string {
    return this.isLive(screen) && !this.env.NO_COLOR ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text
  }

  private isLive(screen: Screen): boolean {
    return screen.isTTY === true && this.env.TERM !== 'dumb'
  }
}
