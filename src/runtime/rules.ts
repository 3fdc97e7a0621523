// The built-in rules and records are slow to load, so a run starts without them.
import { createClassifier } from '../diagnose/classify.js'
import type { Classifier } from '../diagnose/types.js'
import { Records } from '../platforms/records/records.js'
import type { Run } from './runtime.js'

/** A run with the built-in rules and records, and those of its rules file. */
export interface RunWithRules extends Run {
  classify: Classifier
  records: Records
}

export function withRules(run: Run): RunWithRules {
  const { rules, records } = run.rulesFile
  return { ...run, classify: createClassifier(rules), records: new Records(records) }
}
