/** How long a stray handle, such as a kept-alive socket, may hold up the end of the process. */
const LINGER_MS = 100

/**
 * Keeps this process alive when the reader of its output goes away. Dying then would leave
 * Terraform's work unrecorded, and its state unrepaired.
 */
export function surviveClosedOutput(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined)
}

/** Resolves once all that was written to standard output has been delivered, or cannot be. */
export function outputDrained(): Promise<void> {
  return new Promise((resolve) => process.stdout.write('', () => resolve()))
}

/** Ends the process with `code` once everything written has been delivered. */
export async function exitWhenFlushed(code: number): Promise<void> {
  process.exitCode = code
  await outputDrained()
  await new Promise((resolve) => process.stderr.write('', resolve))
  setTimeout(() => process.exit(), LINGER_MS).unref()
}
