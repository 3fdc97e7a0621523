import { z } from 'zod'
import type { Diagnostic } from './types.js'

const position = z.object({ line: z.number() })

const parameter = z.object({ name: z.string() })

const functionCall = z.object({
  called_as: z.string(),
  signature: z.object({
    params: z.array(parameter).nullish(),
    variadic_param: parameter.nullish(),
  }),
})

const snippet = z.object({
  context: z.string().nullish(),
  code: z.string(),
  start_line: z.number(),
  values: z.array(z.object({ traversal: z.string(), statement: z.string() })).nullish(),
  function_call: functionCall.nullish().catch(undefined),
})
/** The source lines that a diagnostic points at, and the values that they refer to. */
export type Snippet = z.infer<typeof snippet>

/** The `diagnostic` payload of Terraform's `-json` stream. */
export const jsonDiagnostic = z.object({
  // `unknown` means that the provider set none. Terraform prints that as an error, but carries on.
  severity: z
    .enum(['error', 'warning', 'unknown'])
    .transform((severity) => (severity === 'unknown' ? 'warning' : severity)),
  summary: z.string(),
  detail: z.string().nullish(),
  address: z.string().nullish(),
  range: z.object({ filename: z.string(), start: position, end: position }).nullish(),
  snippet: snippet.nullish().catch(undefined),
})

export function toDiagnostic(json: z.infer<typeof jsonDiagnostic>): Diagnostic {
  const { severity, summary, detail, address, range } = json
  const diagnostic: Diagnostic = { severity, summary, detail: detail ?? '' }
  if (address) diagnostic.address = address
  else if (severity === 'error' && json.snippet?.context) diagnostic.context = json.snippet.context
  if (range) {
    diagnostic.range = { file: range.filename, line: range.start.line, endLine: range.end.line }
  }
  return diagnostic
}
