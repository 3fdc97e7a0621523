import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { StringDecoder } from 'node:string_decoder'

/**
 * Follows what a process writes to a file. With a pipe, killing this process would kill
 * Terraform at its next write, by SIGPIPE, with its state unsaved and its lock held.
 */
export class Tail {
  readonly fd: number
  private readonly buffer = Buffer.allocUnsafe(1 << 16)
  private readonly decoder = new StringDecoder()
  private position = 0
  private end = Infinity
  /** The unfinished line. Undefined after `skip`, since its rest may hold part of a secret. */
  private partial: string | undefined = ''

  constructor(
    file: string,
    private readonly onLine: (line: string) => void,
  ) {
    this.fd = openSync(file, 'a+', 0o600)
  }

  /** How many bytes are still to be read. */
  get backlog(): number {
    return Math.min(this.end, fstatSync(this.fd).size) - this.position
  }

  /** Reads one chunk. Returns whether there was any. */
  read(): boolean {
    const { position } = this
    const wanted = Math.min(this.buffer.length, this.end - position)
    const length = readSync(this.fd, this.buffer, { position, length: wanted })
    if (length === 0) return false
    this.position += length
    const [first = '', ...rest] = this.decoder.write(this.buffer.subarray(0, length)).split('\n')
    const lines = [this.partial === undefined ? undefined : this.partial + first, ...rest]
    this.partial = lines.pop()
    for (const line of lines) {
      if (line !== undefined) this.onLine(line.endsWith('\r') ? line.slice(0, -1) : line)
    }
    return true
  }

  skip(bytes: number): void {
    this.position += bytes
    this.partial = undefined
  }

  /** Ignores what is written from now on, as by something that the process left running. */
  seal(): void {
    this.end = this.position + this.backlog
  }

  close(): void {
    closeSync(this.fd)
    const last = this.partial === undefined ? '' : this.partial + this.decoder.end()
    if (last !== '') this.onLine(last)
  }
}
