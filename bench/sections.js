import { cleanAws } from './aws/clean.js'
import { aws } from './aws/index.js'
import { planAws, reviewedAws } from './aws/pull-request.js'
import { clean } from './clean.js'
import { conflicts } from './conflicts.js'
import { explain } from './explain.js'
import { features } from './features/index.js'
import { flood } from './flood.js'
import { history } from './history.js'
import { interruptions } from './interruptions/index.js'
import { journal } from './journal.js'
import { recovery } from './recovery/index.js'
import { retry } from './retry.js'
import { scale } from './scale.js'
import { googleAndAzure } from './stand-ins/index.js'
import { units } from './units.js'
import { untaint } from './untaint.js'

/**
 * Each takes the options and resolves to `{tables, targets}`: Markdown, and a list of
 * `{measure, target, result, met}`. One that does not use the cluster may name its `server` too. Each
 * has a pair of marks in docs/benchmarks.md.
 */
export const SECTIONS = {
  recovery,
  retry,
  aws,
  'google-azure': googleAndAzure,
  interruptions,
  clean,
  'clean-aws': cleanAws,
  'plan-aws': planAws,
  'reviewed-aws': reviewedAws,
  journal,
  conflicts,
  scale,
  untaint,
  units,
  features,
  flood,
  explain,
  history,
}
