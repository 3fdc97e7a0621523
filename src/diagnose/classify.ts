// Tells from an error's text what kind of failure it is. Nothing in this folder does any I/O.
import { minBy, uniq } from 'es-toolkit/array'
import { candidatesAmong } from '../support/pattern-index.js'
import { inCircumstances } from './circumstances.js'
import { fullMessage, isProvisionerError, flattened, resourceOf } from './message.js'
import { classificationOf, type Setting, type Tier, type UserRule } from './rule.js'
import { RULES } from './rules/index.js'
import { JUST_DESTROYED, PROVISIONER_FAILED, UNKNOWN } from './rules/outcomes.js'
import { endOfScript, isScriptError } from './script.js'
import { CLASSES, type Classification, type Classifier, type Diagnostic } from './types.js'
import { operationIn, readsOwnObject, separateErrors, withoutNames } from './wording.js'

export { isProvisionerError } from './message.js'

const BY_ID = new Map(RULES.map((rule) => [rule.id, rule]))
const candidatesFor = candidatesAmong(
  RULES.flatMap((rule) => rule.match.map((pattern) => ({ rule, pattern }))),
)

export function createClassifier(userRules: readonly UserRule[] = []): Classifier {
  return (shown, circumstances = {}) => {
    const diagnostic = { ...shown, detail: shown.unshownDetail ?? shown.detail }
    const message = flattened(fullMessage(diagnostic))
    const { operation = operationIn(message) } = circumstances
    const type = resourceOf(shown.address ?? '')?.type ?? circumstances.resourceType
    const builtIn = byBuiltInRules(diagnostic, message, {
      phase: circumstances.phase ?? 'unknown',
      operation,
      isReadBack: operation === 'create' && readsOwnObject(message, type),
      hasAddress: diagnostic.address !== undefined,
      isRefresh: circumstances.isRefresh,
    })
    // A user's rule for a network blip must not lead to an apply over unsaved state.
    if (builtIn.class === 'state-unsaved') return builtIn
    const own = userRules.find((rule) => covers(rule, message, shown.address, type))
    // Circumstances do not apply to scripts, which are not rerun on a guess, or to `verdict` rules.
    const isFinal = isScriptError(diagnostic) || BY_ID.get(builtIn.rule)?.tier === 'verdict'
    const seen = isFinal
      ? builtIn
      : inCircumstances(builtIn, message, { ...circumstances, operation })
    const classification = own ? classificationOf(own) : seen
    const isOwnRemains = classification.class === 'already-exists' && circumstances.justDestroyed
    return isOwnRemains ? JUST_DESTROYED : classification
  }
}

/** For an error that tf-recover has found itself, whose text need not be matched. */
export function classificationBy(id: string): Classification {
  const rule = BY_ID.get(id)
  if (!rule) throw new Error(`There is no rule ${id}.`)
  return classificationOf(rule)
}

export function advisesStages(id: string): boolean {
  return BY_ID.get(id)?.advisesStages === true
}

function covers(rule: UserRule, message: string, address?: string, type?: string): boolean {
  if (rule.address && !(address && rule.address.test(address))) return false
  if (rule.resourceType && !(type && rule.resourceType.test(type))) return false
  return rule.message.test(message)
}

function byBuiltInRules(diagnostic: Diagnostic, message: string, setting: Setting): Classification {
  if (isScriptError(diagnostic)) {
    const { block, line } = endOfScript(diagnostic)
    // A destroy-time script's "not found" does not mean that the resource's object is gone.
    const own = setting.operation === 'delete' ? { ...setting, operation: undefined } : setting
    const found = gravest(uniq([block, line]).map((text) => diagnose(flattened(text), own)))
    return found === UNKNOWN && isProvisionerError(diagnostic) ? PROVISIONER_FAILED : found
  }
  const classification = diagnose(message, setting)
  if (classification !== UNKNOWN) return classification
  // Terraform wraps between words, but a terminal wraps in the middle of one.
  const rejoined = flattened(fullMessage(diagnostic).replace(/(?<=\S)\n(?=[\w-])/g, ''))
  if (rejoined === message) return UNKNOWN
  // Joining lines can break the words of a rule's `unless`, so test that on the original too.
  const second = diagnose(rejoined, setting)
  return BY_ID.get(second.rule)?.unless?.test(withoutNames(message)) ? UNKNOWN : second
}

function diagnose(message: string, setting: Setting): Classification {
  const errors = separateErrors(message)
  const verdict = errors[0] === message ? UNKNOWN : firstMatch(message, setting, 'verdict')
  if (verdict !== UNKNOWN) return verdict
  return gravest(errors.map((error) => firstMatch(error, setting)))
}

function gravest(classifications: Classification[]): Classification {
  return minBy(classifications, (one) => CLASSES[one.class].rank) ?? UNKNOWN
}

function firstMatch(message: string, setting: Setting, tier?: Tier): Classification {
  const wording = withoutNames(message)
  const found = candidatesFor(wording).find(
    ({ rule, pattern }) =>
      (tier === undefined || rule.tier === tier) &&
      rule.phases?.includes(setting.phase) !== false &&
      rule.when?.(setting) !== false &&
      pattern.test(wording) &&
      rule.given?.test(message) !== false &&
      !rule.unless?.test(wording),
  )
  if (!found) return UNKNOWN
  const { rule } = found
  const isInState = setting.operation === 'delete' || setting.isRefresh === true
  const advice = (isInState && rule.adviceOnDelete) || rule.advice
  return classificationOf(rule, advice)
}

/** Whether the provider made a change, and came back with other values than it had planned. */
export function isInconsistent({ summary }: Diagnostic): boolean {
  return summary.startsWith('Provider produced inconsistent result')
}

/** Whether the provider reported a successful create, but returned no object. */
export function isVanished(diagnostic: Diagnostic): boolean {
  if (!isInconsistent(diagnostic)) return false
  return flattened(fullMessage(diagnostic)).includes('was present, but now absent')
}
