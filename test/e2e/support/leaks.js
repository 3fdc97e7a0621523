import { createStack, tools } from '../../lab/index.js'

/** All that a run of the action lets anyone read. */
export const everythingFrom = ({ log, summary = '', outputs, report }) =>
  [log, summary, JSON.stringify(outputs), JSON.stringify(report)].join('\n')

export const stackOf = (tool, files, options) =>
  createStack({ tool: tools[tool], provider: null, files, ...options })

/** The log as the runner shows it. */
export const masked = ({ log, masks }) =>
  masks.reduce((text, mask) => text.replaceAll(mask, '***'), log)
