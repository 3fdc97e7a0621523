import { setFlagsFromString } from 'node:v8'

/** Limits V8's young heap. Parsing a log or a plan would make Node 24 grow it past 100 MB. */
export function keepYoungHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1')
}

/**
 * For a process that streams its input and keeps little. V8 otherwise lets the old heap fill with
 * garbage to four times what is in use before it collects any. This makes that twice.
 */
export function keepWholeHeapSmall(): void {
  keepYoungHeapSmall()
  setFlagsFromString('--heap-growing-percent=100')
}
