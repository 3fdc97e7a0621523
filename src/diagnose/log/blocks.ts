import { isProvisionerError, MESSAGE_LIMIT, withinLimit } from '../message.js'
import type { Diagnostic } from '../types.js'
import { detach } from './bounded.js'
import { isLocation, parseDiagnostic, type Found } from './text-diagnostic.js'

/** Not testify's "Error:", which is padded out to a tab stop. */
const HEADER = /^(?:Error|Warning): (?! {0,12}\t| {4})/
/** Terraform 0.11 and 0.12 print these with no "Error: " before them. */
const BARE_HEADER =
  /^(?:Error (?:applying plan|running plan|refreshing state|(?:locking|loading) state|acquiring the state lock|releasing the state lock|configuring the backend|downloading modules|installing provider|inspecting states)\b|Failed to (?:save state|persist state to backend|load (?:backend|state)|get existing workspaces)\b)/
/** What a CI system or a wrapper says about an exit code. */
const NOT_TERRAFORM =
  /^Error: (?:Process completed with exit code|(?:Terraform|OpenTofu) exited with code|The process .{1,500} failed with exit code|The operation was canceled\.$|exit status \d{1,3}$|Received unexpected error)/

/** Lines that show that a diagnostic without a box is over. */
const AFTERWARDS = new RegExp(
  `^(?:${[
    'Terraform does not automatically rollback|(?:Releasing|Acquiring) state lock|Initializing ',
    '(?:Apply|Destroy) complete!|Plan: \\d|Planning failed|Outputs:$|Stack trace from the',
    '##\\[|::[\\w-]{1,30}[ :]|\\[command\\]|[$+] \\w|exit status \\d{1,3}$|make(?:\\[\\d\\])?: \\*',
    '--- (?:FAIL|PASS|SKIP)|=== (?:RUN|CONT|NAME|PAUSE)|FAIL\\b|PASS$|ok {2}|Error Trace:|Test: {2}',
    '\\w{1,80}\\.go:\\d{1,6}:|Running command |\\. Sleeping for|>>>>>>|-----> ',
    'time=\\S{1,40} level=|(?:terraform|tofu) invocation failed|Hit multiple errors',
    'Cleaning up |Post job cleanup|ERROR: Job failed|\\[Pipeline\\]|\\S{1,300}\\.tftest\\.hcl\\.\\.\\. ',
    'run "[^"]{1,200}"\\.\\.\\. |(?:Failure|Success)! \\d',
    // The ends of a box, as Windows' code pages 437 and 1252 show them.
    'Γò[╖╡]$|â•[·µ]$',
  ].join('|')})`,
)

/** What may follow a gap of two blank lines and still belong to the same diagnostic. */
const RESUMES = /^\s{0,16}(?:\* |(?:Terraform|OpenTofu) acquires a state lock)/

/** The AWS provider's advice on credentials goes on to a paragraph that starts with "Error: ". */
const QUOTES_AN_ERROR = /providing credentials\. ?$/

/** A block is cut here, which leaves room for a 0.11 list of some thousand errors. */
const BLOCK_LIMIT = 8 * MESSAGE_LIMIT
const MOST_STRAYS = 8

interface Block {
  severity: Diagnostic['severity']
  boxed: boolean
  indent: number
  lines: string[]
  size: number
  blanks: number
  /** Lines without a bar inside a box: wrapped text if the box continues, and otherwise dropped. */
  strays: string[]
  /** The header may be another program's, so the block counts only if it has a location. */
  isDoubtful: boolean
}

/** Finds where each diagnostic starts and ends in the human output of one writer. */
export class BlockScanner {
  private block?: Block
  private framed = false

  constructor(private readonly emit: (found: Found) => void) {}

  /** How many characters are held. */
  get size(): number {
    return this.block?.size ?? 0
  }

  get inBox(): boolean {
    return this.block?.boxed ?? false
  }

  /** Whether a provisioner's error without a box is open. It quotes whatever its command printed. */
  get inProvisionerError(): boolean {
    return this.block?.boxed === false && isProvisionerError({ summary: this.block.lines[0] ?? '' })
  }

  /** A diagnostic without a box that starts on a doubtful line counts only if it has a location. */
  push(line: string, isDoubtful = false): void {
    const text = line.trim()
    // A copy that starts at "Error:" has lost the first bar of its box.
    if (this.block?.lines.length === 1 && text.startsWith('│'))
      this.block.boxed ||= !isBoxedHeader(text)
    if (text === '╷' || text.startsWith('╵')) {
      this.close()
      this.framed = text === '╷'
    } else if (text.startsWith('│') && (this.block?.boxed !== false || isBoxedHeader(text))) {
      this.pushBoxed(text.replace(/^│ ?/, ''))
    } else if (this.block?.boxed && !HEADER.test(text)) {
      if (text === '') return
      if (AFTERWARDS.test(text) || this.block.strays.length >= MOST_STRAYS) this.close()
      else this.block.strays.push(detach(line.slice(0, MESSAGE_LIMIT)))
    } else this.pushPlain(line.trimEnd(), text, isDoubtful)
  }

  /** Adds a line, whatever it says, if a provisioner's error without a box is open. */
  quote(line: string): boolean {
    if (!this.block || !this.inProvisionerError) return false
    append(this.block, line.trim())
    return true
  }

  /** What `close` would give now. */
  peek(): Found[] {
    if (!this.block) return []
    const { severity, lines, isDoubtful } = this.block
    const all = parseDiagnostic(severity, lines)
    return isDoubtful ? all.filter(({ diagnostic }) => diagnostic.range ?? diagnostic.address) : all
  }

  /** Ends the open diagnostic, if there is one. */
  close(isCut = false): void {
    if (!this.block) return
    const all = this.peek()
    this.block = undefined
    this.framed = false
    for (const found of all) this.emit(isCut ? { ...found, isCut } : found)
  }

  private pushBoxed(text: string): void {
    const { block } = this
    if (block?.boxed && (this.framed || !HEADER.test(text))) {
      for (const stray of block.strays.splice(0)) append(block, stray)
      append(block, text)
    } else if (HEADER.test(`${text} `)) this.open(text, true, 0)
  }

  private pushPlain(line: string, text: string, isDoubtful: boolean): void {
    const { block } = this
    const indent = line.length - text.length
    if (NOT_TERRAFORM.test(text)) this.close()
    else if (startsDiagnostic(text, indent, block)) this.open(text, false, indent, isDoubtful)
    else if (!block) return
    else if (text === '') append(block, '')
    else if (AFTERWARDS.test(text) || (block.blanks > 1 && !resumes(text))) this.close()
    else append(block, line.slice(Math.min(indent, block.indent)))
  }

  private open(header: string, boxed: boolean, indent: number, isDoubtful = false): void {
    this.close(!boxed && this.block?.boxed === false)
    const severity = header.startsWith('Warning') ? 'warning' : 'error'
    this.block = { severity, boxed, indent, lines: [], size: 0, blanks: 0, strays: [], isDoubtful }
    append(this.block, header.replace(/^(?:Error|Warning): ?/, ''))
  }
}

/** Whether a line would show that a diagnostic without a box is over. */
export function endsDiagnostic(text: string): boolean {
  return AFTERWARDS.test(text) || NOT_TERRAFORM.test(text)
}

function isBoxedHeader(text: string): boolean {
  return /^│ (?:Error|Warning): /.test(text)
}

function resumes(text: string): boolean {
  return RESUMES.test(text) || isLocation(text)
}

function startsDiagnostic(text: string, indent: number, open: Block | undefined): boolean {
  const isHeader = HEADER.test(text)
  if (!isHeader && !BARE_HEADER.test(text)) return false
  if (!open || open.boxed || open.blanks > 1) return true
  // Otherwise the line may be a part of the open diagnostic's own text.
  if (indent > open.indent) return false
  if (!isHeader) return text.startsWith('Failed to persist') || open.severity === 'warning'
  if (QUOTES_AN_ERROR.test(open.lines.slice(-3).join(' '))) return false
  if (open.blanks > 0) return true
  // Terraform puts a blank line before each diagnostic, but Terragrunt drops all blank lines.
  if (open.lines.includes('') || open.lines.at(-1)?.endsWith(':')) return false
  return !open.lines[0]?.startsWith('Error running command') || text.includes('Error running')
}

function append(block: Block, line: string): void {
  block.blanks = line === '' ? block.blanks + 1 : 0
  if (block.blanks > 2) return
  const kept = withinLimit(line)
  block.lines.push(detach(kept))
  block.size += kept.length + 1
  if (block.size <= BLOCK_LIMIT) return
  // Drop the middle: the cause is usually at the very start or the very end.
  const { lines } = block
  lines.splice(Math.ceil(lines.length / 4), Math.floor(lines.length / 2), '…')
  block.size = lines.reduce((sum, { length }) => sum + length + 1, 0)
}
