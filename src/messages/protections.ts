// Why a planned delete will be refused, and what lets it through.
import { makerOf, word, type Message } from './catalogue.js'

const applyFirst = (change: string) =>
  `If you do want it deleted, ${change} and apply that first, in a plan that keeps the resource. Changing it in this plan does not help, because the provider deletes with the values in state.`

export const PROTECTIONS = {
  'deletion-protected': (argument: string, off: string) =>
    `Deleting it will fail, because of \`${argument}\`. ${applyFirst(`set \`${argument} = ${off}\``)}`,
  'final-snapshot-unnamed': (argument: string) =>
    `Deleting it will fail, because \`skip_final_snapshot\` is false and \`${argument}\` is not set. ${applyFirst(`set \`${argument}\` or \`skip_final_snapshot = true\``)}`,
  'refused-unless-empty': (argument: string) =>
    `Deleting it will fail unless it is empty by then, because \`${argument}\` is not true. ${applyFirst(`empty it, or set \`${argument} = true\``)}`,
  'under-lock': (lock: string) =>
    `Deleting it will fail, because ${lock} covers it. If you do want it deleted, remove that lock first, in a separate apply.`,
}

export type ProtectionCode = keyof typeof PROTECTIONS

export const protection = makerOf<typeof PROTECTIONS>()

export function wordProtection(given: Message<ProtectionCode>): string {
  return word(PROTECTIONS, given)
}
