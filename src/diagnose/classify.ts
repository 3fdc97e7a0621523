// Tells from an error's text what kind of failure it is. Nothing in this folder does any I/O.
import { advice } from '../messages/advice.js'
import { inCircumstances } from './circumstances.js'
import { fullMessage, isProvisionerError, oneLine, resourceOf } from './message.js'
import { TIERS, type Rule, type Setting, type UserRule } from './rule.js'
import { RULE_SETS } from './rules/index.js'
import { JUST_DESTROYED, PROVISIONER_FAILED, UNKNOWN } from './rules/outcomes.js'
import { endOfScript, isScriptError } from './script.js'
import type {
  Circumstances,
  Classification,
  Classifier,
  Diagnostic,
  FailureClass,
} from './types.js'
import { separateErrors, speaksOfCreating, withoutNames } from './wording.js'

export { isProvisionerError } from './message.js'

const RULES = TIERS.flatMap((tier) =>
  RULE_SETS.flatMap(({ rules }) => rules.filter((rule) => (rule.tier ?? 'cause') === tier)),
)
const VERDICTS = RULES.filter(({ tier }) => tier === 'verdict')

/** Of several errors in one diagnostic, the one that comes first here decides. */
const GRAVEST_FIRST: readonly FailureClass[] = [
  'state-unsaved',
  'permanent',
  'stale-plan',
  'unknown',
  'field-conflict',
  'already-exists',
  'wait-timeout',
  'pending-deletion',
  'state-lock',
  'not-ready',
  'throttled',
  'write-conflict',
  'transient',
  'needs-replan',
]

export function createClassifier(userRules: readonly UserRule[] = []): Classifier {
  return (shown, circumstances = {}) => {
    const diagnostic = { ...shown, detail: shown.unshownDetail ?? shown.detail }
    const message = oneLine(fullMessage(diagnostic))
    const builtIn = byBuiltInRules(diagnostic, message, {
      phase: circumstances.phase ?? 'unknown',
      isCreate: circumstances.isCreate ?? speaksOfCreating(message),
      hasAddress: diagnostic.address !== undefined,
    })
    // A user's rule for a network blip must not lead to an apply over unsaved state.
    if (builtIn.class === 'state-unsaved') return builtIn
    const own = userRules.find((rule) => covers(rule, diagnostic, message, circumstances))
    // A script is not run again on a guess, and Terraform's own verdict quotes other errors.
    const isFinal = isScriptError(diagnostic) || VERDICTS.some(({ id }) => id === builtIn.rule)
    const seen = isFinal ? builtIn : inCircumstances(builtIn, message, circumstances)
    const classification = own ? classificationOf(own) : seen
    const isOwnRemains = classification.class === 'already-exists' && circumstances.justDestroyed
    return isOwnRemains ? JUST_DESTROYED : classification
  }
}

/** For an error that tf-recover has found itself, whose text need not be matched. */
export function classificationBy(id: string): Classification {
  const rule = RULES.find((one) => one.id === id)
  if (!rule) throw new Error(`There is no rule ${id}.`)
  return classificationOf(rule)
}

export function advisesStages(id: string): boolean {
  return RULES.some((one) => one.id === id && one.advisesStages)
}

function covers(
  rule: UserRule,
  { address }: Diagnostic,
  message: string,
  circumstances: Circumstances,
): boolean {
  const type = resourceOf(address ?? '')?.type ?? circumstances.resourceType
  if (rule.address && !(address && rule.address.test(address))) return false
  if (rule.resourceType && !(type && rule.resourceType.test(type))) return false
  return rule.message.test(message)
}

function byBuiltInRules(diagnostic: Diagnostic, message: string, setting: Setting): Classification {
  if (isScriptError(diagnostic)) {
    const { block, line } = endOfScript(diagnostic)
    const classification = gravest(
      [...new Set([block, line])].map((text) => diagnose(oneLine(text), setting)),
    )
    return classification === UNKNOWN && isProvisionerError(diagnostic)
      ? PROVISIONER_FAILED
      : classification
  }
  const classification = diagnose(message, setting)
  if (classification !== UNKNOWN) return classification
  // Terraform wraps between words, but a terminal wraps in the middle of one.
  const rejoined = oneLine(fullMessage(diagnostic).replace(/(?<=\S)\n(?=[\w-])/g, ''))
  if (rejoined === message) return UNKNOWN
  // Joining can also glue together the very words for which a rule was passed over.
  const second = diagnose(rejoined, setting)
  const { unless } = RULES.find(({ id }) => id === second.rule) ?? {}
  return unless?.test(withoutNames(message)) ? UNKNOWN : second
}

function diagnose(message: string, setting: Setting): Classification {
  const errors = separateErrors(message)
  const verdict = errors[0] === message ? undefined : firstMatch(VERDICTS, message, setting)
  if (verdict) return verdict
  return gravest(errors.map((error) => firstMatch(RULES, error, setting) ?? UNKNOWN))
}

function gravest(classifications: Classification[]): Classification {
  const gravity = (classification: Classification) => GRAVEST_FIRST.indexOf(classification.class)
  return classifications.sort((a, b) => gravity(a) - gravity(b))[0] ?? UNKNOWN
}

function firstMatch(
  rules: readonly Rule[],
  message: string,
  setting: Setting,
): Classification | undefined {
  const wording = withoutNames(message)
  const rule = rules.find(
    (rule) =>
      rule.phases?.includes(setting.phase) !== false &&
      rule.when?.(setting) !== false &&
      rule.match.some((pattern) => pattern.test(wording)) &&
      rule.given?.test(message) !== false &&
      !rule.unless?.test(wording),
  )
  return rule && classificationOf(rule)
}

function classificationOf(rule: Rule | UserRule): Classification {
  return {
    class: rule.class,
    rule: rule.id,
    reason: rule.reason,
    advice: advice('by-rule', rule.advice),
  }
}

/** Whether the provider made a change, and came back with other values than it had planned. */
export function isInconsistent({ summary }: Diagnostic): boolean {
  return summary.startsWith('Provider produced inconsistent result')
}

/** Whether it said that it had created an object, and came back with none. */
export function isVanished(diagnostic: Diagnostic): boolean {
  return (
    isInconsistent(diagnostic) &&
    /was present, but now absent/.test(oneLine(fullMessage(diagnostic)))
  )
}
