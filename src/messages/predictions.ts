// What a plan says that apply will do about an object. A refusal is worded as its reason is.
import { makerOf, word, type Message } from './catalogue.js'
import { input } from './inputs.js'

export const FORECASTS = {
  'will-recreate': (from: string) =>
    `Apply will destroy it as ${from}, then create it again at this address. Add a moved block to keep it.`,
  'will-patch': () => 'Apply will merge your keys into the existing object, then import it.',
  'will-patch-only': () =>
    'Apply will merge your keys into the existing object, and leave it out of state. It will stop if other changes depend on it.',
  'will-import': (warning = '') =>
    `Apply will import it, unless Terraform would then replace it. ${warning}`.trim(),
  'will-write-over': (sparesOthersFields: boolean, heldBy?: string) =>
    `The provider will overwrite the existing object, ${sparesOthersFields ? `except for fields of another field manager, which need ${input('adopt')}` : `whether or not ${input('adopt')} lists it`}` +
    `. ${heldBy ? `State already has that object as ${heldBy}. ` : ''}A later destroy will delete it.`,
  'will-finish': () =>
    'Apply will wait until no operation can still be running on it, then import it and complete that operation.',
  'will-await-operation': () =>
    'Apply will wait for the operation that is pending on it. If that operation has died, apply will fail.',
  'will-mark-failed': () =>
    'Apply will wait until the pending operation cannot be running any more, then mark it as failed and go on.',
  'will-await-ready': () => 'Apply will wait until it is ready, then import it.',
  'will-await-deletion': (label: string) => `Apply will wait until ${label} is gone.`,
  'will-keep': (waits: boolean, isListed: boolean) =>
    `${isListed ? `With the same ${input('keep')}, apply` : 'Apply'} will ${waits ? 'wait until it is ready, and ' : ''}keep it, ` +
    'unless a change to its configuration forces the replacement.',
}

export type ForecastCode = keyof typeof FORECASTS
export type Forecast = Message<ForecastCode>

export const forecast = makerOf<typeof FORECASTS>()

export function wordForecast(given: Forecast): string {
  return word(FORECASTS, given)
}
