import type { Diagnostic } from '../types.js'

const KINDS = ['local-exec', 'remote-exec']
const MOST_REMARKS = 200

export function isProvisioner(source: string): boolean {
  return KINDS.some((kind) => source.endsWith(` (${kind})\n`))
}

/** The sources of the lines that a resource's provisioners print. */
export function sourcesOfProvisioners(parent: string, address: string): string[] {
  return KINDS.map((kind) => `${parent}${address} (${kind})\n`)
}

/**
 * Holds back the "Error: …" lines that a provisioner's command prints. If the command fails, they
 * are part of Terraform's own error, and if it succeeds they are no failure. So they count only if
 * the log does not say how it ended. A nested Terraform's located errors always count.
 */
export class Remarks<Entry extends { diagnostic: Diagnostic }> {
  private readonly held: Entry[] = []
  /** How many characters are held. */
  size = 0

  constructor(private readonly report: (entry: Entry) => void) {}

  add(entry: Entry): void {
    const { summary, detail, address, range } = entry.diagnostic
    if (address ?? range) this.report(entry)
    else {
      if (this.held.length >= MOST_REMARKS) this.release()
      this.held.push(entry)
      this.size += summary.length + detail.length
    }
  }

  release(): void {
    this.size = 0
    for (const entry of this.held.splice(0)) this.report(entry)
  }
}
