// The built-in rules, one file for each vendor.
import type { RuleSet } from '../rule.js'
import { aws } from './aws.js'
import { azure } from './azure.js'
import { general } from './general.js'
import { github } from './github.js'
import { google } from './google.js'
import { helm } from './helm.js'
import { ibm } from './ibm.js'
import { kubernetes } from './kubernetes.js'
import { network } from './network.js'
import { OUTCOMES } from './outcomes.js'
import { state } from './state.js'
import { terraform } from './terraform.js'
import { vault } from './vault.js'

/** Within a tier, rules are tried in this order. */
export const RULE_SETS: readonly RuleSet[] = [
  state,
  terraform,
  helm,
  kubernetes,
  ibm,
  google,
  azure,
  aws,
  github,
  vault,
  general,
  network,
]

export function isBuiltIn(id: string): boolean {
  return (
    OUTCOMES.some(({ rule }) => rule === id) ||
    RULE_SETS.some(({ rules }) => rules.some((rule) => rule.id === id))
  )
}
