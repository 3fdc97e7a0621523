// The launcher is the shell script that a suite or Terragrunt starts in place of Terraform. It
// writes its directory, arguments and environment to a folder, then sources the shell files
// ("orders") that the run puts there. Everything goes through that folder, so a post step can take
// over. A named pipe in each direction (a "bell") only wakes the reader.
import { EventEmitter, once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { realPathOf } from '../../support/directory.js'
import { unlessThrown, UserError } from '../../support/errors.js'
import { isWorking } from '../../support/process-table.js'
import { shellWord } from '../../support/text.js'
import { hasBash } from './process.js'

export type Stream = 'stdout' | 'stderr'

const DESCRIPTORS = { stdout: 1, stderr: 2 }

/** Wakes the run to read the call's folder. Opening the pipe read-write avoids blocking. */
export const RING = 'echo $$ 1<>"$tf_recover_bell"'

/** Once its run has died, a launcher waits ten minutes for a post step. */
const [NAP_SECONDS, MOST_NAPS] = [5, 120]

/** A script's `terraform &` starts with SIGINT ignored. A shell must re-exec to undo that. */
const HEAR_INTERRUPTS = [
  "tf_recover_word=; trap 'tf_recover_word=heard' INT; kill -INT $$; trap - INT",
  'if [ -z "$tf_recover_word" ]; then',
  '  env --default-signal=INT true 2>/dev/null && exec env --default-signal=INT "$0" "$@"',
  `  command -v perl >/dev/null && exec perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV' "$0" "$@"`,
  'fi',
]

/** The launcher's lines that hand a call of `file` to the run, and then follow its orders. */
export function handOverLines(calls: string, bell: string, file: string): string[] {
  const over = 'tf-recover: The run is over, so Terraform was not started.'
  const runIsAlive = `kill -0 ${process.pid} 2>/dev/null`
  const briefly = hasBash() ? `-t ${NAP_SECONDS} ` : ''
  return [
    'set +eu',
    ...HEAR_INTERRUPTS,
    `tf_recover_call=${shellWord(calls)}/$$ tf_recover_bell=${shellWord(bell)} tf_recover_next=1 tf_recover_alone=0`,
    `${runIsAlive} || { echo ${shellWord(over)} >&2; exit 1; }`,
    `trap 'true >"$tf_recover_call/interrupt"; ${RING}' INT TERM HUP`,
    'trap : PIPE',
    'mkdir "$tf_recover_call" && mkfifo "$tf_recover_call/bell" && {',
    `  umask && printf '\\0%s' ${shellWord(file)} "$PWD" $# "$@" '' && env -0`,
    '} >"$tf_recover_call/request" && true >"$tf_recover_call/ready" || exit 1',
    RING,
    `while [ -p "$tf_recover_call/bell" ] && [ $tf_recover_alone -lt ${MOST_NAPS} ]; do`,
    '  if [ -f "$tf_recover_call/order-$tf_recover_next" ]; then',
    '    . "$tf_recover_call/order-$tf_recover_next"',
    '    tf_recover_next=$((tf_recover_next + 1))',
    `  elif ! read -r ${briefly}tf_recover_word <>"$tf_recover_call/bell"; then`,
    `    ${runIsAlive} || tf_recover_alone=$((tf_recover_alone + 1))`,
    '  fi',
    'done',
    'exit 1',
  ]
}

/** The run's end of one launcher. */
export class Launcher {
  readonly pid: number
  /** The real executable. */
  readonly file: string
  readonly cwd: string
  readonly umask: string
  readonly args: string[]
  readonly env: NodeJS.ProcessEnv
  private readonly bell: number
  private readonly looks = new EventEmitter()
  private orders = 0
  private unsent: string[] = []

  /** `isInherited` means that the call was made to an earlier process of the run, now ended. */
  constructor(
    readonly folder: string,
    readonly isInherited: boolean,
  ) {
    const request = this.read('request') ?? ''
    const [umask = '', file = '', cwd = '', count, ...rest] = request.split('\0')
    const variables = rest.splice(Number(count)).map((one) => /^(.+?)=(.*)$/s.exec(one)?.slice(1))
    this.pid = Number(path.basename(folder))
    this.file = file
    this.cwd = realPathOf(cwd)
    this.umask = umask.trim()
    this.args = rest
    this.env = Object.fromEntries(variables.filter((one) => one !== undefined)) as NodeJS.ProcessEnv
    this.bell = fs.openSync(this.pathOf('bell'), fs.constants.O_RDWR | fs.constants.O_NONBLOCK)
    while (this.has(`order-${this.orders + 1}`)) this.orders++
  }

  get isGone(): boolean {
    return !isWorking(this.pid)
  }

  pathOf(name: string): string {
    return path.join(this.folder, name)
  }

  has(name: string): boolean {
    return fs.existsSync(this.pathOf(name))
  }

  read(name: string): string | undefined {
    return this.has(name) ? fs.readFileSync(this.pathOf(name), 'utf8') : undefined
  }

  /** Leaves a note that a post step can `read`. */
  note(name: string, text = ''): void {
    fs.writeFileSync(this.pathOf('draft'), text, { mode: 0o600 })
    fs.renameSync(this.pathOf('draft'), this.pathOf(name))
  }

  /** Caches a value in the call's folder, since a post step may be unable to work it out again. */
  remember<T>(name: string, find: () => T): T {
    if (!this.has(name)) this.note(name, JSON.stringify([find()]))
    return (JSON.parse(this.read(name) ?? '') as [T])[0]
  }

  /** Prints on the caller's own stream, and carries on if its reader has gone. */
  readonly write = (stream: Stream, text: string): void => {
    if (text === '') return
    if (this.unsent.length === 0) setImmediate(() => unlessThrown(() => this.order()))
    const word = shellWord(text.replaceAll('\0', ''))
    this.unsent.push(`printf %s ${word} >&${DESCRIPTORS[stream]} 2>/dev/null`)
  }

  order(...lines: string[]): void {
    const script = [...this.unsent.splice(0), ...lines]
    if (script.length === 0) return
    this.note(`order-${++this.orders}`, `${script.join('\n')}\n`)
    // Ignore a failed write: a full pipe wakes the launcher anyway.
    unlessThrown(() => fs.writeSync(this.bell, '\n'))
  }

  /** Wakes `until`. Call it whenever the folder may have changed, and on a timer. */
  look(): void {
    this.looks.emit('look')
  }

  async until(isSo: () => boolean): Promise<void> {
    while (!isSo()) await once(this.looks, 'look')
  }

  /** Has the launcher copy a pipe, or a descriptor that only it has, to a regular file. */
  async copy(file: string, cancel: AbortSignal): Promise<string> {
    // Keep the base name: Terraform uses the extension to recognise JSON.
    const [copy, status] = [`${this.orders}-${path.basename(file)}`, `copied-${this.orders}`]
    const [to, statusTo] = [copy, status].map((name) => shellWord(this.pathOf(name)))
    this.order(`cat ${shellWord(file)} >${to}; echo $? >${statusTo}; ${RING}`)
    await this.until(() => Boolean(this.read(status)) || cancel.aborted)
    if (this.read(status) === '0\n') return this.pathOf(copy)
    throw new UserError(`${file} cannot be read.`)
  }

  /** Orders the launcher to exit as Terraform would, and resolves once it has read the order. */
  async end(code: number, cutOff: AbortSignal): Promise<void> {
    const raise = code > 128 ? [`trap - INT TERM HUP; kill -${code - 128} $$`] : []
    this.note('answered')
    this.order('true >"$tf_recover_call/ended"', RING, ...raise, `exit ${code}`)
    await this.until(() => this.has('ended') || this.isGone || cutOff.aborted)
  }

  close(): void {
    this.unsent = []
    fs.closeSync(this.bell)
    fs.rmSync(this.folder, { recursive: true, force: true })
  }
}

/** Lines that run `body` in the background, with the launcher's input but not its signals. */
export function inBackground(body: string[], spare: number): string[] {
  const script = ["trap '' INT TERM HUP PIPE", ...body].join('\n')
  const behind = (command: string) => `{ ${command} <&${spare} ${spare}<&- & } ${spare}<&0`
  // Only Bash can make a process group without a terminal. A background group cannot read from one.
  if (hasBash()) return ['[ -t 0 ] || set -m', behind(`(${script})`), 'set +m']
  const apart = `setsid /bin/sh -c ${shellWord(script)} "$0" "$@"`
  return [behind(`tf_recover_bell=$tf_recover_bell ${apart}`)]
}
