// The secrets in a plan or a state: those that Terraform marks, and those that a platform knows of.
import { secretsIn } from '../platforms/traits.js'
import type { Plan } from '../terraform/plan/plan.js'
import type { State } from '../terraform/state/state.js'

export function secretsOfPlan(plan: Pick<Plan, 'marked' | 'changes' | 'drift'>): string[] {
  const values = [...plan.changes, ...plan.drift].flatMap(({ before, after }) => [before, after])
  return [...plan.marked, ...values.flatMap(secretsIn)]
}

export function secretsOfState({ marked, instances }: State): string[] {
  return [...marked, ...instances.flatMap(({ values }) => secretsIn(values))]
}
