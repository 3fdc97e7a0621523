import { INPUTS } from '../settings/inputs.js'
import type { Flag } from './flags.js'

export const RUN_FLAGS = {
  ...INPUTS,
  'auto-approve': { description: 'Applies without asking at a terminal.', shape: 'flag' },
  'report-file': { description: 'Saves the whole record of the run here, in JSON.' },
  'summary-file': { description: 'Saves the summary here, in Markdown.' },
} satisfies Record<string, Flag>
