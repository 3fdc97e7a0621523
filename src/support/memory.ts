import { setFlagsFromString } from 'node:v8'

/** Limits V8's young heap. Parsing a log or a plan would make Node 24 grow it past 100 MB. */
export function keepYoungHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1')
}
