// Go's template syntax, as far as it takes to tell what depends on what. Helm has accepted every
// template that is read here, so nothing is checked.

/** A word, a quoted string, or a pipeline in parentheses. */
export type Term = string | Pipeline
/** Its commands, each of which is a function and its arguments, or one value. */
export interface Pipeline {
  commands: Term[][]
}

export type Node =
  | { kind: 'text'; text: string }
  | { kind: 'action'; pipeline: Pipeline; assigns: Assignment | undefined }
  | Branch

export interface Assignment {
  variables: string[]
  isNew: boolean
}

/** An `if`, a `with` or a `range`. */
export interface Branch {
  kind: 'branch'
  pipeline: Pipeline
  assigns: Assignment | undefined
  then: Node[]
  otherwise: Node[]
}

const STRING = /"(?:[^"\\]|\\.)*"|`[^`]*`|'(?:[^'\\]|\\.)*'/.source
const ACTION = new RegExp(`{{(-\\s)?(/\\*[^]*?\\*/|(?:${STRING}|[^"\`'])*?)(\\s-)?}}`, 'g')
// A field of a result, as in `(lookup …).data`, stands for that result.
const WORD = new RegExp(`${STRING}|\\)[.\\w]*|:=|[(|=,]|[^\\s()|=,:]+`, 'g')

/** Adds what the source defines to `defined`. */
export function parseTemplate(source: string, defined: Map<string, Node[]>): Node[] {
  const root: Node[] = []
  const open: { outer: Node[]; branch?: Branch }[] = []
  let [nodes, from, trimsStart] = [root, 0, false]
  const addText = (raw: string, trimsEnd: boolean) => {
    const text = trimsStart ? raw.trimStart() : raw
    nodes.push({ kind: 'text', text: trimsEnd ? text.trimEnd() : text })
  }
  const addBranch = (words: string[]) => {
    const branch: Branch = { kind: 'branch', ...statementOf(words), then: [], otherwise: [] }
    nodes.push(branch)
    nodes = branch.then
    return branch
  }
  for (const { 0: whole, 1: left, 2: body = '', 3: right, index } of source.matchAll(ACTION)) {
    addText(source.slice(from, index), left !== undefined)
    from = index + whole.length
    trimsStart = right !== undefined
    const [first, ...rest] = body.startsWith('/*') ? [] : (body.match(WORD) ?? [])
    const inner = open.at(-1)
    if (first === 'if' || first === 'with' || first === 'range') {
      open.push({ outer: nodes, branch: addBranch(rest) })
    } else if (first === 'else' && inner?.branch) {
      nodes = inner.branch.otherwise
      if (rest.length > 0) inner.branch = addBranch(rest.slice(1))
    } else if (first === 'define' || first === 'block') {
      if (first === 'block') nodes.push({ kind: 'action', ...statementOf(['template', ...rest]) })
      open.push({ outer: nodes })
      defined.set(rest[0]?.slice(1, -1) ?? '', (nodes = []))
    } else if (first === 'end') nodes = open.pop()?.outer ?? root
    else if (first) nodes.push({ kind: 'action', ...statementOf([first, ...rest]) })
  }
  addText(source.slice(from), false)
  return root
}

function statementOf(words: string[]): Pick<Branch, 'pipeline' | 'assigns'> {
  const sign = words.findIndex((word) => word === ':=' || word === '=')
  const assigns = { variables: words.slice(0, sign), isNew: words[sign] === ':=' }
  return { pipeline: pipelineOf(words.slice(sign + 1)), assigns: sign < 0 ? undefined : assigns }
}

/** Takes words off the list, up to the parenthesis that closes it. */
function pipelineOf(words: string[]): Pipeline {
  const commands: Term[][] = [[]]
  for (let word = words.shift(); word && !word.startsWith(')'); word = words.shift()) {
    if (word === '|') commands.push([])
    else commands.at(-1)?.push(word === '(' ? pipelineOf(words) : word)
  }
  return { commands }
}
