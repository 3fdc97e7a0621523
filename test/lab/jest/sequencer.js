import Sequencer from '@jest/test-sequencer'

/** Files that take longer than their size suggests, since they generate their cases, or wait. */
const LONG =
  /differential|properties|hostile|github.post|terragrunt.stopping|engine.(finish|resume|terraform-dies)/

/** End-to-end files come before unit files, whose short runs then fill the gaps at the end. */
function rank({ path, context }) {
  if (LONG.test(path)) return 0
  return context.config.displayName?.name === 'e2e' ? 1 : 2
}

/** Jest starts the slowest files first. On a new machine it has no times, and goes by size alone. */
export default class extends Sequencer {
  sort(tests) {
    const sorted = super.sort(tests)
    const isTimed = sorted.every(({ duration }) => duration !== undefined)
    return isTimed ? sorted : sorted.toSorted((a, b) => rank(a) - rank(b))
  }
}
