// Reasons, advice and steps are data: a stable code, and the values that its sentence needs. Only
// this folder turns them into English. A code that has been released keeps its meaning.

type Catalogue<Text> = Record<string, (...values: never[]) => Text>

export interface Message<Code extends string> {
  code: Code
  values: readonly unknown[]
}

/** Gives the function that makes a catalogue's messages, each from the values that its code takes. */
export function makerOf<C extends Catalogue<unknown>>() {
  return <Code extends keyof C & string>(code: Code, ...values: Parameters<C[Code]>) => ({
    code,
    values,
  })
}

export function word<Code extends string, Text>(
  catalogue: Record<Code, Catalogue<Text>[string]>,
  { code, values }: Message<Code>,
): Text {
  return catalogue[code](...(values as never[]))
}
