// The commands of the CLI, which runs the same core as the action.
import { INPUTS } from '../settings/inputs.js'
import type { Command } from '../settings/settings.js'
import { UserError } from '../support/errors.js'
import { EXIT_CODES } from './exit-codes.js'
import { isOn, parseFlags, RUN_FLAGS, type Arguments, type Flag } from './flags.js'

export interface CliCommand {
  /** What follows the command's name in its usage line. */
  usage: string
  description: string
  flags: Record<string, Flag>
  /** Loads only what this command needs. Resolves to the exit code. */
  start(args: Arguments<string>): Promise<number>
}

function runCommand(command: Command, description: string, usage = '[flags]'): CliCommand {
  const start: CliCommand['start'] = async (args) =>
    (await import('./run.js')).runFromCli(command, args)
  return { usage, description, flags: RUN_FLAGS, start }
}

export const CLI_COMMANDS: Record<string, CliCommand> = {
  plan: runCommand('plan', 'Show the plan, and the conflicts that apply would meet.'),
  apply: runCommand('apply', 'Apply the plan, and recover from what fails.'),
  destroy: runCommand('destroy', 'Destroy everything in state, and recover from what fails.'),
  test: runCommand('test', 'Run `terraform test`, and rerun the files that flaked.'),
  run: runCommand(
    'run',
    'Run a test command, and recover its Terraform calls in place.',
    '[flags] -- COMMAND...',
  ),
  history: {
    usage: 'FILE... [flags]',
    description: 'Merge flake histories into one ranked report, in Markdown.',
    flags: { json: { description: 'Print JSON instead of Markdown.', shape: 'flag' } },
    async start({ values, positionals, rest }) {
      const { history } = await import('./history.js')
      await history({ files: [...positionals, ...rest], json: isOn('json', values.json) }, process)
      return EXIT_CODES.ok.code
    },
  },
  decrypt: {
    usage: 'FILE',
    description:
      'Print an encrypted state, plan or journal in clear, with the passphrase in the environment.',
    flags: {},
    async start({ positionals, rest }) {
      const [file, ...extra] = [...positionals, ...rest]
      if (file === undefined || extra.length > 0) throw new UserError('decrypt takes one file.')
      const { decryptFile } = await import('./decrypt.js')
      process.stdout.write(await decryptFile(file, process.env))
      return EXIT_CODES.ok.code
    },
  },
  explain: {
    usage: '[FILE|-] [flags]',
    description: 'Say why a saved log failed, and what to do. It reads standard input by default.',
    flags: {
      json: { description: 'Print JSON instead of text.', shape: 'flag' },
      rules: INPUTS.rules,
    },
    async start({ values, positionals, rest }) {
      const [file = '-', ...extra] = [...positionals, ...rest]
      if (extra.length > 0) throw new UserError('explain reads one log at a time.')
      const { explain } = await import('./explain.js')
      await explain(file, isOn('json', values.json), values.rules)
      return EXIT_CODES.ok.code
    },
  },
}

/** The command that the arguments name: their first word, or else `--command`. */
export function splitCommand(argv: string[]): { name: string | undefined; args: string[] } {
  const [first, ...args] = argv
  if (!first?.startsWith('-')) return { name: first, args }
  const { values, positionals } = parseFlags(argv, RUN_FLAGS)
  if (values.command === undefined && positionals.length > 0) {
    throw new UserError('The command comes first, as in: tf-recover apply --working-directory DIR')
  }
  return { name: values.command, args: argv }
}
