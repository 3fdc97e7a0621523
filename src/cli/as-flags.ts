// Messages are written once, for a workflow. This is the one place that words them for a command line.
// It goes by how they name an input: "max-stages", `max-stages` or "stale-plan: resume".
import type { WordedAdvice } from '../messages/advice.js'
import { FLAG_SEPARATOR, type Words } from '../messages/place.js'
import type { FailureRecord, RunRecord, Stop } from '../record/record.js'
import { INPUT_NAMES } from '../settings/inputs.js'
import { shellWord } from '../support/text.js'

const INPUT = `(?:${INPUT_NAMES.join('|')})`

/**
 * A message may quote the user's own name for something, as in `configmaps "journal"` or `a.b["keep"]`.
 * Such a name follows a noun or a bracket, and an input follows one of these words.
 */
const BEFORE_INPUT = `
  a add after allow although an and any as because before but by check correct either for from
  give given has if in into its leave lower need needs no nor not of on once only or raise
  reviewed same set since so takes than that the this to under unless until use what whatever when
  whether which while whose with without`
  .trim()
  .split(/\s+/)

const MENTION = new RegExp(
  String.raw`(?<=^|[.,;] |\(|\b(?:${BEFORE_INPUT.join('|')}) )(?:the )?` +
    String.raw`(?<mark>["\x60])(?<name>${INPUT})(?:: (?<value>[^"\x60]+))?\k<mark>(?: (?:inputs?|output)\b)?`,
  'gim',
)

/** Between backticks, these are an argument of a resource or a command of Terraform's. */
const ALSO_TERRAFORMS = new Set(['timeout', 'init', 'run', 'command', 'taint', 'label'])

const UNSAVED = 'Unsaved state'
const PHRASES: [RegExp, string][] = [
  [/"unsaved-state" output/g, `"${UNSAVED}" note`],
  [/\b(this|these) input(s?)\b/gi, '$1 flag$2'],
  [/\b(this|the) step\b(?= (?:the|a|has|gives|that ma(?:de|kes))\b|'s|,)/gi, '$1 command'],
]

/** A text of tf-recover's own, with a flag for each input that it names. */
export function withFlags(text: string): string {
  const named = text.replace(MENTION, (whole, mark: string, name: string, value?: string) => {
    const isInput = name === name.toLowerCase() && !(mark === '`' && ALSO_TERRAFORMS.has(name))
    if (!isInput) return whole
    // In `the "workspace" of the plan`, the article belongs to the sentence.
    const article = /input$/.test(whole) ? '' : (/^the /i.exec(whole)?.[0] ?? '')
    const flag = name === 'command' && value ? 'tf-recover' : `--${name}`
    const noun = whole.endsWith(' inputs') ? ' flags' : ''
    return article + (value === undefined ? flag : `\`${flag} ${value}\``) + noun
  })
  return PHRASES.reduce((all, [phrase, words]) => all.replace(phrase, words), named)
}

const ENTRY = new RegExp(String.raw`^(${INPUT}): (?:\|((?:\n {2}.*)+)|(.+))\n?`, 'gm')

/** The lines of a workflow as flags. Any other YAML, such as a rules file, stays as it is. */
function snippetWithFlags(snippet: NonNullable<Words['snippet']>): Words['snippet'] {
  const { language, code } = snippet
  if (language !== 'yaml' || code.replace(ENTRY, '') !== '') return snippet
  const flags = [...code.matchAll(ENTRY)].flatMap(([, name = '', list, scalar = '']) => {
    const values = list?.split('\n  ').slice(1) ?? [unquoted(scalar)]
    return values.map((value) => `--${name} ${shellWord(value)}`)
  })
  return { language: 'text', code: flags.join(FLAG_SEPARATOR) }
}

function unquoted(scalar: string): string {
  return scalar.startsWith('"') ? String(JSON.parse(scalar)) : scalar
}

export function adviceWithFlags(given: WordedAdvice): WordedAdvice {
  const { text, snippet, alternative } = given
  return {
    ...{ ...given, text: withFlags(text) },
    ...(snippet && { snippet: snippetWithFlags(snippet) }),
    ...(alternative && { alternative: adviceWithFlags(alternative) }),
  }
}

/** The record, with flags in all of tf-recover's own words. What Terraform has said is left alone. */
export function recordWithFlags(record: RunRecord): RunRecord {
  const { stop, stacks, failures, predictions, inFlight, leftovers, cleanup, unsavedState } = record
  const notices = record.notices.map((one) => ({ ...one, text: withFlags(one.text) }))
  // A command line has no outputs, so the messages that name this one point here.
  if (unsavedState !== null)
    notices.push({ level: 'warning', text: `${UNSAVED}: ${unsavedState.replaceAll('\n', ', ')}` })
  return {
    ...record,
    stop: stopWithFlags(stop),
    stacks: stacks.map((one) => ({ ...one, stop: stopWithFlags(one.stop) })),
    failures: failures.map(failureWithFlags),
    predictions: predictions.map((one) => ({
      ...one,
      explanation: withFlags(one.explanation),
      nextStep: one.nextStep && adviceWithFlags(one.nextStep),
    })),
    inFlight: inFlight.map((one) => ({ ...one, next: withFlags(one.next) })),
    leftovers: leftovers.map((one) => ({ ...one, response: withFlags(one.response) })),
    notices,
    ...(cleanup && { cleanup: cleanup.map((one) => ({ ...one, ...wayOnWithFlags(one) })) }),
  }
}

function stopWithFlags(stop: Stop | null): Stop | null {
  const isQuoted = stop?.kind === 'failure' && /^(command|terragrunt)-failed$/.test(stop.code)
  return stop && !isQuoted ? { ...stop, message: withFlags(stop.message) } : stop
}

function wayOnWithFlags({ refusal, nextStep }: Pick<FailureRecord, 'refusal' | 'nextStep'>) {
  return { refusal: refusal && withFlags(refusal), nextStep: nextStep && adviceWithFlags(nextStep) }
}

function failureWithFlags(failure: FailureRecord): FailureRecord {
  const { reason, message, evidence, warning, lastingFix, caution } = failure
  return {
    ...{ ...failure, ...wayOnWithFlags(failure), reason: withFlags(reason) },
    // A finding of tf-recover's own has its reason for a message.
    message: message === reason ? withFlags(message) : message,
    evidence: evidence.map(withFlags),
    warning: warning && withFlags(warning),
    lastingFix: lastingFix && adviceWithFlags(lastingFix),
    ...(caution && { caution: adviceWithFlags(caution) }),
  }
}
