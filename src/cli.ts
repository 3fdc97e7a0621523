import { CLI_COMMANDS, splitCommand } from './cli/commands.js'
import { EXIT_CODES } from './cli/exit-codes.js'
import { parseFlags, suggestion } from './cli/flags.js'
import { commandHelp, generalHelp, version } from './cli/help.js'
import { respell } from './cli/terraform-spellings.js'
import { exitWhenFlushed, surviveClosedOutput } from './report/stdio.js'
import { inert } from './report/text.js'
import { UserError } from './support/errors.js'

export async function main(argv: string[]): Promise<void> {
  surviveClosedOutput()
  const code = await dispatch(argv).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error
    process.stderr.write(`tf-recover: ${inert(error.message)}\n`)
    return EXIT_CODES.usage.code
  })
  await exitWhenFlushed(code)
}

async function dispatch(argv: string[]): Promise<number> {
  const [first = '', second] = argv
  if (['--version', '-version', '-v', 'version'].includes(first)) return print(version())
  if (['--help', '-help', '-h', 'help'].includes(first)) {
    return second === undefined ? print(generalHelp()) : dispatch([second, '--help'])
  }

  const { name, args } = splitCommand(argv)
  if (name === undefined) throw new UserError(`Give a command.\n\n${generalHelp()}`)
  const command = Object.hasOwn(CLI_COMMANDS, name) ? CLI_COMMANDS[name] : undefined
  if (!command) {
    const names = Object.keys(CLI_COMMANDS)
    throw new UserError(
      `Unknown command "${name}".${suggestion(name, names)} The commands are ${names.join(', ')}.`,
    )
  }
  const parsed = parseFlags('vars' in command.flags ? respell(args) : args, command.flags)
  return parsed.help ? print(commandHelp(name, command)) : command.start(parsed)
}

function print(text: string): number {
  process.stdout.write(`${text}\n`)
  return EXIT_CODES.ok.code
}
