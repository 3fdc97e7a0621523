import type { InputName } from '../messages/inputs.js'
import type { Command, RawInputs } from '../settings/settings.js'
import { UserError } from '../support/errors.js'
import { shellWord } from '../support/text.js'
import type { Arguments } from './flags.js'

/** A command line as the action's inputs. `secrets` come from the environment; a flag wins. */
export function inputsFrom(
  command: Command,
  { values, positionals, rest }: Arguments<InputName>,
  secrets: { passphrase?: string; statePassphrase?: string; token?: string },
): RawInputs {
  if (values.command !== undefined && values.command !== command) {
    throw new UserError(`--command ${values.command} contradicts the command ${command}.`)
  }
  if (positionals.length > 0) {
    // It is not quoted back, since it may be the second half of a secret.
    throw new UserError(
      command === 'run'
        ? 'Put -- before the test command, as in: tf-recover run -- go test ./...'
        : `${command} takes only flags, with one value each. Give a directory with ` +
            '--working-directory, and a saved plan with --plan-file.',
    )
  }
  if (rest.length > 0 && command !== 'run') {
    throw new UserError(
      "Only run takes a command after --. Give Terraform's flags with --plan-args.",
    )
  }
  if (rest.length > 0 && values.run !== undefined) {
    throw new UserError('Give the test command after --, or with --run, but not both.')
  }
  return {
    'github-token': secrets.token,
    // The variable may be exported for a whole job, and so be set where no plan is saved.
    'plan-passphrase':
      values['plan-file'] || values['plan-store'] === 'artifact' ? secrets.passphrase : undefined,
    'state-passphrase':
      secrets.statePassphrase?.trim() || values['plan-passphrase'] || secrets.passphrase,
    run: rest.map(shellWord).join(' '),
    ...values,
    command,
  }
}
