import { existsSync } from 'node:fs'
import path from 'node:path'
import { compact } from 'es-toolkit/array'
import type {
  Cleanup,
  FailureRecord,
  Prediction,
  ProtectedDelete,
  RunRecord,
  Warning,
} from '../record/record.js'
import { relativePath } from '../settings/settings.js'
import { plural } from '../support/text.js'
import { adviceText } from './advice.js'
import { clip, inert, oneLine } from './text.js'
import {
  addressOf,
  cleanupLabel,
  describeCleanup,
  failuresToTell,
  headline,
  isExplained,
  protectedToTell,
  RESPONSES,
  subjectOf,
  warningsToTell,
} from './verdict.js'

const LEVELS = ['error', 'warning', 'notice'] as const

type Location = FailureRecord['location']

interface Annotation {
  level: (typeof LEVELS)[number]
  title: string
  message: string
  /** `file` is relative to the repository. */
  location: Location
}

const MOST_PER_LEVEL = 10
const LONGEST_TITLE = 255
const LONGEST_MESSAGE = 4096
const LONGEST_ERROR = 1500

/** Errors for what still fails, and warnings for what was recovered. */
export function annotationsOf(record: RunRecord, workspace: string): Annotation[] {
  const { stop, predictions, notices } = record
  const repository = repositoryRoot(workspace, record.workingDirectory)
  return [
    ...(stop && !isExplained(record) ? [general('error', headline(record), stop.message)] : []),
    ...failuresToTell(record).map(annotateFailure),
    ...(record.cleanup ?? []).map((one) => annotateCleanup(one, record)),
    ...predictions.map(annotatePrediction),
    ...protectedToTell(record).map(annotateProtected),
    ...warningsToTell(record).map(annotateWarning),
    ...notices
      .filter(({ level }) => level === 'warning')
      .map(({ text }) => general('warning', 'tf-recover', text)),
  ].map(({ level, title, message, location }) => ({
    level,
    title: clip(inert(oneLine(title)), LONGEST_TITLE),
    message: clip(inert(message), LONGEST_MESSAGE),
    location: location && locate(location, workspace, repository),
  }))
}

function general(level: Annotation['level'], title: string, message: string): Annotation {
  return { level, title, message, location: null }
}

/** GitHub allows a step ten annotations of each level, so the tenth summarises the rest. */
export function foldAnnotations(annotations: readonly Annotation[]): Annotation[] {
  return LEVELS.flatMap((level) => {
    const all = annotations.filter((annotation) => annotation.level === level)
    if (all.length <= MOST_PER_LEVEL) return all
    const rest = all.slice(MOST_PER_LEVEL - 1)
    const title = `${rest.length} more ${level}s`
    const lines = [`${title}; the job summary has the details.`, ...rest.map((one) => one.title)]
    const message = clip(lines.join('\n'), LONGEST_MESSAGE)
    return [...all.slice(0, MOST_PER_LEVEL - 1), general(level, title, message)]
  })
}

function annotateFailure(failure: FailureRecord): Annotation {
  const { status, reason, actions, refusal, warning, nextStep, lastingFix, location } = failure
  const recovered = status === 'recovered'
  const paragraphs = [
    [reason, ...actions, refusal, warning].filter(Boolean).join(' '),
    !recovered && clip(failure.message, LONGEST_ERROR),
    nextStep && `Next step: ${adviceText(nextStep)}`,
    recovered && lastingFix && `Lasting fix: ${lastingFix.text}`,
  ]
  const subject = failure.test ? `${subjectOf(failure)} in ${failure.test}` : subjectOf(failure)
  const title = `${subject}: ${recovered ? 'recovered from ' : ''}${failure.class}`
  // The log shows an annotation's message without its title.
  const message = `${subject}: ${compact(paragraphs).join('\n\n')}`
  return { level: recovered ? 'warning' : 'error', title, message, location }
}

function annotateCleanup(one: Cleanup, record: RunRecord): Annotation {
  const title = `Cleanup of ${cleanupLabel(one, record)}`
  const level = one.status === 'left' ? 'error' : 'warning'
  return general(level, title, `${title}: ${describeCleanup(one)}`)
}

function annotatePrediction(prediction: Prediction): Annotation {
  const { response, explanation, nextStep, location } = prediction
  const address = addressOf(prediction)
  const advice = nextStep ? `\n\nNext step: ${adviceText(nextStep)}` : ''
  const level = response === 'refuse' ? 'warning' : 'notice'
  const title = `${address}: apply will ${RESPONSES[response]}`
  return { level, title, message: `${address}: ${explanation}${advice}`, location }
}

function annotateProtected(entry: ProtectedDelete): Annotation {
  const address = addressOf(entry)
  const [title, message] = [
    `${address}: protected from deletion`,
    `${address}: ${entry.explanation}`,
  ]
  return { level: 'warning', title, message, location: entry.location }
}

function annotateWarning(warning: Warning): Annotation {
  const { summary, detail, location, addresses, count, stack } = warning
  const [address] = addresses
  const subject = address === undefined ? stack : addressOf({ address, stack })
  const more = count > 1 ? ` (and ${plural(count - 1, 'more place')})` : ''
  const title = `${subject === undefined ? '' : `${subject}: `}${summary}${more}`
  const message = `${title}\n\n${clip(detail, LONGEST_ERROR)}`.trim()
  return { level: 'warning', title, message, location }
}

/** The workspace, unless the repository was checked out to a folder in it. */
function repositoryRoot(workspace: string, workingDirectory: string): string {
  const isInside = (folder: string) => !/^\.(\.(\/|$)|$)/.test(relativePath(workspace, folder))
  let folder = path.resolve(workspace, workingDirectory)
  for (; isInside(folder); folder = path.dirname(folder)) {
    // A submodule has a .git file, and belongs to the repository around it.
    if (existsSync(path.join(folder, '.git', 'HEAD'))) return folder
  }
  return workspace
}

/** Null for a file that the repository does not hold, such as a downloaded module's. */
function locate(location: NonNullable<Location>, workspace: string, repository: string): Location {
  const file = relativePath(repository, path.resolve(workspace, location.file))
  const isOther = /^\.\.\/|(^|\/)\.(terraform|terragrunt-cache|terragrunt-stack)\/|##\[/.test(file)
  return isOther ? null : { ...location, file }
}
