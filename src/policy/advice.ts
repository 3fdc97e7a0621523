import type { Target } from '../platforms/target.js'
import type { Settings } from '../settings/settings.js'
import type { Advice } from '../support/advice.js'
import { shellWord } from '../support/text.js'
import { importBlock } from '../terraform/plan/import-file.js'
import type { Evidence } from './model.js'

// What a refusal offers instead, ready to paste.

const FORM_OF_ID = "The provider's documentation gives the form of the ID."

export function adoptLine(text: string, address: string, id?: string): Advice {
  const line = id === undefined ? address : `${address} => ${id}`
  return { text, snippet: { language: 'yaml', code: `adopt: |\n  ${line}` } }
}

type Named = { address: string; target: Pick<Target, 'importId' | 'idPlaceholder'> } & Partial<
  Pick<Evidence, 'observation'>
>

/** An import block comes first, since its plan shows what it changes, and is reviewed. */
export function adoptIt(evidence: Evidence): Advice {
  const lacksId = idOf(evidence) === undefined
  const text =
    'If this stack should own it, and delete it on destroy, add this block and review its plan. ' +
    `If not, give the resource another name.${lacksId ? ` ${FORM_OF_ID}` : ''}`
  const id = lacksId ? placeholderOf(evidence) : undefined
  const alternative = adoptLine(
    'Or, to take it over in any run that meets it, add this input.',
    evidence.address,
    id,
  )
  return { ...importIt(text, evidence), alternative }
}

/** For an address that is in `adopt` already. */
export function giveId(evidence: Evidence): Advice {
  return adoptLine(
    `Give its ID in "adopt". ${FORM_OF_ID}`,
    evidence.address,
    placeholderOf(evidence),
  )
}

export function importIt(text: string, named: Named): Advice {
  const code = importBlock({ address: named.address, id: idOf(named) ?? placeholderOf(named) })
  return { text, snippet: { language: 'hcl', code } }
}

/** None that has been seen to find nothing, or another object. */
function idOf({ target, observation }: Named): string | undefined {
  const isWrong =
    observation?.kind === 'absent' || (observation?.kind === 'unknown' && observation.isOfAnother)
  return isWrong ? undefined : target.importId
}

function placeholderOf({ target }: Named): string {
  return target.idPlaceholder ?? 'ID'
}

export function moveIt(from: string, to: string): Advice {
  return {
    text:
      'If the resource was renamed, add this block. ' +
      'If both addresses are meant to exist, give their objects different names.',
    snippet: { language: 'hcl', code: `moved {\n  from = ${from}\n  to   = ${to}\n}` },
  }
}

/** For a create that may have made its object. */
export function lookForIt(about: Parameters<typeof importIt>[1]): Advice {
  return importIt('Look for the object before you run again. If it is there, import it:', about)
}

export function untaintByHand(address: string): Advice {
  const text =
    'Once you have seen that it is ready and whole, keep it with this command. The next apply replaces it otherwise.'
  return command(text, `terraform untaint ${shellWord(address)}`)
}

/** `fields` are lines of YAML. */
export function recordToPaste(text: string, type: string, fields: readonly string[]): Advice {
  const lines = ['version: 1', 'types:', `  - type: ${type}`, ...fields.map((one) => `    ${one}`)]
  return { text, snippet: { language: 'yaml', code: lines.join('\n') } }
}

export function unlockIt(id: string, { isOfScript }: Pick<Settings, 'isOfScript'>): Advice {
  const wait = 'Wait for the run that holds it to end. Only if you are sure that it is dead,'
  const byHand = `terraform force-unlock ${shellWord(id)}`
  if (isOfScript) return command(`${wait} release it:`, byHand)
  return {
    text: `${wait} run again with this input, or use "${byHand}":`,
    snippet: { language: 'yaml', code: `unlock: ${JSON.stringify(id)}` },
  }
}

export function command(text: string, code: string): Advice {
  return { text, snippet: { language: 'sh', code } }
}
