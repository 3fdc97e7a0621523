// Terraform splits TF_CLI_ARGS with go-shellwords, which is not quite a shell. Inside double quotes
// a backslash escapes any character, `#` starts no comment, and the first of `;&|<>` outside quotes
// ends the text. No shell lexer reads these alike, and a different reading is a different plan.

const TOKEN = /([ \t\r\n]+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|((?:[^ \t\r\n'"\\;&|<>`()]|\\.)+)|./gsu

/** Splits a TF_CLI_ARGS value into arguments. Throws for text that Terraform may reject. */
export function splitWords(text: string): string[] {
  const words: string[] = []
  let word: string | undefined
  for (const [token, blank, single, double, bare] of text.matchAll(TOKEN)) {
    const escapable = double ?? bare
    if (blank !== undefined) {
      if (word !== undefined) words.push(word)
      word = undefined
    } else if (single !== undefined) word = (word ?? '') + single
    else if (escapable !== undefined) word = (word ?? '') + unescape(escapable)
    else if (!';&|<>'.includes(token)) throw new Error(whyUnreadable(token))
    else {
      // go-shellwords drops a word that starts with a digit before `>`, as the 2 of `2>`.
      if (token === '>' && /^\d/.test(word ?? '')) word = undefined
      break
    }
  }
  return word === undefined ? words : [...words, word]
}

function unescape(text: string): string {
  return text.replace(/\\(.)/gsu, (escape, character: string) => {
    if (character !== 'n' && character !== 't') return character
    throw new Error(`engines differ on what ${escape} means; put it in single quotes`)
  })
}

function whyUnreadable(token: string): string {
  return '`()'.includes(token)
    ? `it has a ${token} outside quotes`
    : 'it ends inside a quote or after a backslash'
}
