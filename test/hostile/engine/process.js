// Stands in for src/terraform/cli/process.ts: a command goes to simulated Terraform.

/** Above any id that a system gives out. */
let lastPid = 2 ** 30

/** By working directory, what runs a command there: it has `now()` and `execute(invocation)`. */
export const machines = new Map()

export async function runProcess(invocation) {
  const { args, cwd, onProcess, keepsOutput } = invocation
  const machine = machines.get(cwd)
  const command = args.slice(0, args[0] === 'state' ? 2 : 1).join(' ')
  const launch = {
    ...{ pid: ++lastPid, command, mark: command, at: machine.now() },
    ...{ isLockless: args.includes('-lock=false'), output: keepsOutput ? 'output' : undefined },
  }
  onProcess({ type: 'process-started', ...launch })
  return { launch, exit: await machine.execute(invocation) }
}

export function rejoinProcess() {
  throw new TypeError('Taking over a process is not simulated here.')
}

export { rejoinProcess as lastOutputAt }
