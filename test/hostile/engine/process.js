// Stands in for src/terraform/cli/process.ts: a command goes to simulated Terraform.

/** Above any id that a system gives out. */
let lastPid = 2 ** 30

export const current = { terraform: undefined, onCommand: undefined }

export async function runProcess({ args, input, onLine, onProcess, keepsOutput }) {
  const { terraform, onCommand } = current
  const command = args.slice(0, args[0] === 'state' ? 2 : 1).join(' ')
  const launch = {
    ...{ pid: ++lastPid, command, mark: command, at: terraform.world.now },
    ...{ isLockless: args.includes('-lock=false'), output: keepsOutput ? 'output' : undefined },
  }
  onCommand?.(args)
  onProcess({ type: 'process-started', ...launch })
  return { launch, exit: terraform.run(args, input, onLine) }
}

export function rejoinProcess() {
  throw new TypeError('Taking over a process is not simulated here.')
}
