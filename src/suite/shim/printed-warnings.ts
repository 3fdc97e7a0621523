// The warnings of a call that went straight to Terraform, from what it has printed.
import path from 'node:path'
import { readDiagnostics } from '../../diagnose/log/reader.js'
import type { Diagnostic } from '../../diagnose/types.js'
import type { Warning } from '../../record/record.js'
import { foldWarnings } from '../../record/warnings.js'
import { relativePath } from '../../settings/settings.js'
import { parseEvent } from '../../terraform/events/events.js'
import { topicOf } from '../../terraform/events/warnings.js'
import type { CallSettings } from './exchange.js'
import { configOf } from './place.js'

export function readPrintedWarnings(printed: string, settings: CallSettings): Warning[] {
  const warnings = diagnosticsIn(printed).filter(({ severity }) => severity === 'warning')
  return foldWarnings(
    warnings.flatMap((diagnostic) => {
      const { summary, address } = diagnostic
      const topic = topicOf({ diagnostic })
      if (topic === 'undecided') return []
      // This call's secrets are not known. A provider may echo one, and a check may not.
      const [detail = ''] = topic === 'assertion' ? diagnostic.detail.split('\n\n') : []
      return { summary, detail, address, topic, location: locationOf(diagnostic, settings) }
    }),
  )
}

function diagnosticsIn(printed: string): Diagnostic[] {
  if (!printed.startsWith('{')) return readDiagnostics(printed)
  const events = printed.split('\n').map(parseEvent)
  return events.flatMap((event) => (event.type === 'diagnostic' ? event.diagnostic : []))
}

function locationOf({ range }: Diagnostic, { root, stack }: CallSettings): Warning['location'] {
  if (!range) return null
  if (stack.isUnit) return configOf(stack.home, root)
  return { ...range, file: relativePath(root, path.resolve(stack.home, range.file)) }
}
