import type { Target } from '../platforms/target.js'
import type { Advice } from '../support/advice.js'
import { shellWord } from '../support/text.js'
import { importBlock } from '../terraform/plan/import-file.js'
import type { Evidence } from './model.js'

// What a refusal offers instead, ready to paste.

export function adoptLine(text: string, address: string, id?: string): Advice {
  const line = id === undefined ? address : `${address} => ${id}`
  return { text, snippet: { language: 'yaml', code: `adopt: |\n  ${line}` } }
}

export function adoptIt({ address, target }: Evidence): Advice {
  const text =
    'If this stack should own it, and delete it on destroy, add this input. ' +
    'If not, give the resource another name.'
  if (target.importId !== undefined) return adoptLine(text, address)
  return adoptLine(
    `${text} The provider's documentation gives the form of the ID.`,
    address,
    target.idPlaceholder ?? 'ID',
  )
}

export function importIt(
  text: string,
  { address, target }: { address: string; target: Pick<Target, 'importId' | 'idPlaceholder'> },
): Advice {
  const code = importBlock({ address, id: target.importId ?? target.idPlaceholder ?? 'ID' })
  return { text, snippet: { language: 'hcl', code } }
}

export function moveIt(from: string, to: string): Advice {
  return {
    text:
      'If the resource was renamed, add this block. ' +
      'If both addresses are meant to exist, give their objects different names.',
    snippet: { language: 'hcl', code: `moved {\n  from = ${from}\n  to   = ${to}\n}` },
  }
}

export function unlockInput(id: string): Advice {
  return {
    text:
      'Wait for the run that holds it to end. Only if you are sure that it is dead, run again with ' +
      `this input, or use "terraform force-unlock ${shellWord(id)}":`,
    snippet: { language: 'yaml', code: `unlock: ${JSON.stringify(id)}` },
  }
}

export function command(text: string, code: string): Advice {
  return { text, snippet: { language: 'sh', code } }
}
