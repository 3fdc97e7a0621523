// The launcher runs a passed-through call itself, since only it has the caller's descriptors.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import { promisify } from 'node:util'
import { union } from 'es-toolkit/array'
import which from 'which'
import { isWorking } from '../../support/process-table.js'
import { endProviders, signalProcess } from '../../support/processes.js'
import { timeLimit } from '../../support/signals.js'
import { shellWord } from '../../support/text.js'
import { withoutCliArgs } from '../../terraform/arguments/flags.js'
import { inBackground, RING, type Launcher, type Stream } from './launcher.js'
import { shell } from './process.js'
import type { TerraformCall, CallRequest } from './request.js'

/** How long output is still read after the exit, when something left running holds it open. */
const LINGER_MS = 1000
const KILLED = 137
const FILES = ['pid', 'exit', 'drained', 'stdout', 'stderr']

/** `stderr` is empty if the caller merged the two streams, unless `holdsErrors` was set. */
export type Passed = Record<Stream, string> & { exit: number; isWhole: boolean }

/**
 * Runs the real Terraform with the call's own arguments, input and output. It gets one interrupt at
 * most, and its output stays open even if the caller or this process ends first. With `holdsErrors`,
 * standard error does not reach the caller: the call may be run again.
 */
export async function passThrough(request: CallRequest, holdsErrors = false): Promise<Passed> {
  const { launcher, cancel, cutOff, witness } = request
  if (launcher.isInherited ? !launcher.has('passing') : cancel.aborted) {
    return { exit: 1, stdout: '', stderr: '', isWhole: true }
  }
  if (!launcher.isInherited) {
    for (const name of FILES) fs.rmSync(launcher.pathOf(name), { force: true })
    launcher.note('passing')
    launcher.order(...scriptFor(request, holdsErrors))
  }
  const stdout = new Copy(launcher.pathOf('stdout'), (chunk) => witness?.printed(chunk))
  const stderr = new Copy(launcher.pathOf('stderr'), (chunk) => witness?.complained?.(chunk))
  let missed = 0
  await launcher.until(() => {
    const pid = Number(launcher.read('pid'))
    if (witness) for (const copy of [stdout, stderr]) copy.read()
    if (launcher.read('exit')) return true
    if (pid && cancel.aborted && !launcher.has('interrupted')) {
      launcher.note('interrupted')
      signalProcess(pid, 'SIGINT')
    }
    if (pid && cutOff.aborted) endProviders(pid)
    // Do not wait for ever: the shell that writes the exit code may have been killed too.
    if (pid ? isWorking(pid) : !launcher.isGone) return false
    return Date.now() - (missed ||= Date.now()) > LINGER_MS
  })
  const late = timeLimit(LINGER_MS)
  await launcher.until(() => launcher.has('drained') || late.aborted)
  if (launcher.has('drained')) launcher.order('wait')
  const exit = Number(launcher.read('exit') || KILLED)
  return { exit, stdout: stdout.text(), stderr: stderr.text(), isWhole: stdout.fits && stderr.fits }
}

function scriptFor({ launcher, file, args, env }: CallRequest, holdsErrors: boolean): string[] {
  const [pid, exit, drained, stdout, stderr] = FILES.map((name) => shellWord(launcher.pathOf(name)))
  const named = [...args, ...Object.values(env)].join(' ')
  const spare = [9, 8, 7, 6, 5, 4].find((number) => !named.includes(`/fd/${number}`)) ?? 3
  const setsid = which.sync('setsid', { path: env.PATH, nothrow: true })
  const start = [...(setsid ? [setsid] : []), ...shell(), '-c', 'echo $$ >"$0"; exec "$@"']
  const command = `${start.map(shellWord).join(' ')} ${pid} ${[file, ...args].map(shellWord).join(' ')}`
  const keep = (copy = '') => `tee ${copy} 2>/dev/null`
  // If both streams go to one place, use one `tee`: two would lose the order of the lines.
  const together = `if [ /dev/fd/1 -ef /dev/fd/2 ]; then tf_recover_pass 2>&1 | ${keep(stdout)}`
  const errors = `{ tf_recover_pass 2>&1 >&${spare} ${spare}>&- | { ${keep(stderr)}; } >&2; }`
  const apart = `else ${errors} ${spare}>&1 | ${keep(stdout)}; fi`
  const body = [
    ...changesTo(launcher, env),
    `tf_recover_pass() { (trap - INT TERM HUP PIPE; exec ${command}); echo $? >${exit}; }`,
    ...(holdsErrors ? [`tf_recover_pass 2>${stderr} | ${keep(stdout)}`] : [together, apart]),
    `true >${drained}; ${RING}`,
  ]
  return inBackground(body, spare)
}

function changesTo({ env: own }: Launcher, env: NodeJS.ProcessEnv): string[] {
  return union(Object.keys(own), Object.keys(env)).flatMap((name) => {
    const value = env[name]
    if (value === own[name] || !/^\w+$/.test(name)) return []
    return value === undefined ? `unset ${name}` : `export ${name}=${shellWord(value)}`
  })
}

const MOST_BYTES = 64 << 20

/** What Terraform has written to one stream, up to `MOST_BYTES`. */
class Copy {
  private readonly chunks: Buffer[] = []
  private bytes = 0

  constructor(
    private readonly file: string,
    private readonly onChunk: (chunk: Buffer) => void,
  ) {}

  get fits(): boolean {
    return this.bytes <= MOST_BYTES
  }

  read(): void {
    const size = fs.statSync(this.file, { throwIfNoEntry: false })?.size ?? 0
    while (this.bytes < size) {
      const chunk = Buffer.alloc(Math.min(size - this.bytes, 1 << 20))
      const descriptor = fs.openSync(this.file, 'r')
      fs.readSync(descriptor, chunk, { position: this.bytes })
      fs.closeSync(descriptor)
      this.bytes += chunk.length
      if (this.fits) this.chunks.push(chunk)
      this.onChunk(chunk)
    }
  }

  text(): string {
    this.read()
    return Buffer.concat(this.chunks).toString()
  }
}

/** The output of another Terraform command in the call's stack. The caller does not see it. */
export async function ask(
  { file, call, cwd, env }: TerraformCall,
  ...words: string[]
): Promise<string> {
  const chdir = call.chdir === undefined ? [] : [`-chdir=${call.chdir}`]
  const options = { cwd, env: withoutCliArgs(env), maxBuffer: Infinity }
  return (await promisify(execFile)(file, [...chdir, ...words], options)).stdout
}
