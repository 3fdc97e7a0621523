// What to do about a resource, or about a plan.
import { listSome, shellWord } from '../support/text.js'
import { input, term } from './inputs.js'
import { inputAt, terraformAt, withInputs, withSnippet, type Place } from './place.js'

/** Stands where a person must fill in an import ID. No reader can take it for one. */
export const UNKNOWN_ID = 'REPLACE_WITH_IMPORT_ID'

/** An object to import. `id` may have `UNKNOWN_ID` in it. */
export interface Importable {
  address: string
  id: string
  /** The `import` block for it. */
  block: string
}

const FILL_IN_ID = `tf-recover does not know its ID, so put that in place of ${UNKNOWN_ID}. The "Import" section of the resource's documentation gives the format.`
const CHECK_IT =
  'Check that the object has its new values and is healthy: the next plan may show no change even if the update failed.'
const MOST_CANDIDATES = 5
const TO_RULES = 'add this to .github/tf-recover.yml'

export function resourceAdvice(at: Place) {
  const terraform = terraformAt(at)
  const importIt = (lead: string, { address, id, block }: Importable) => {
    const text = withIdToFillIn(lead, id)
    return at.hasImportBlocks
      ? withSnippet(text, 'hcl', block)
      : withSnippet(
          `${text.replace(/:$/, '.')} Give the command this run's variables too:`,
          'sh',
          `${terraform} import ${shellWord(address)} ${shellWord(id)}`,
        )
  }
  const listing = (text: string, name: Parameters<typeof inputAt>[1], ...lines: string[]) =>
    withInputs(text, inputAt(at, name, ...lines))
  const replacing = (lead: string, address: string) => {
    const when = at.isReviewed
      ? `to the ${term('step')} that makes the plan, for one run. Then apply the new plan`
      : 'for one run'
    return listing(`${lead}, add this ${term('input')} ${when}.`, 'replace', address)
  }
  const record = (text: string, type: string, ...fields: string[]) =>
    withSnippet(text, 'yaml', `version: 1\ntypes:\n  - type: ${type}`, ...fields.map(indented))
  const invoke = (text: string, actions: string[]) =>
    withSnippet(
      text,
      'sh',
      ...actions.map((it) => `${terraform} apply ${shellWord(`-invoke=${it}`)}`),
    )

  return {
    'run-again': () => 'Run again.',
    'run-again-once-readable': () => 'Run again once the object can be read.',
    'run-again-once-patchable': () => 'Run again once the object can be patched.',
    'run-again-once-checked': (addresses: string[]) =>
      `Run again${addresses[0] ? `, once you have checked what became of ${listSome(addresses)}` : ''}.`,
    'run-again-listed': (address: string, name: 'adopt' | 'keep') =>
      `Run again, with ${address} in ${input(name)}.`,
    'raise-limit': (name: 'recovery-timeout' | 'max-attempts') =>
      `To let tf-recover keep trying for longer, raise ${input(name)} and run again.`,
    'lift-prevent-destroy': () =>
      'Terraform destroys nothing while a resource in the plan has prevent_destroy. If that resource should go, remove prevent_destroy from its lifecycle block first.',
    'run-apply': () =>
      `Use ${input('command', 'apply')}, which repairs the state before it applies anything.`,
    'allow-recovery': (recovery: string) =>
      `Add ${recovery} to ${input('recover')}, or set that to all.`,
    'find-other-manager': () => 'Find out what else manages the object, then run again.',
    'find-maker': () => 'Find out what created the new object, then plan again.',
    'find-other-run': () =>
      'Find out which run that was. If it applied newer code, there is nothing more to do. If not, run again from the newest commit.',

    'import-if-yours': (it: Importable) =>
      importIt(
        `If this stack should manage the object, and delete it on destroy, ${at.hasImportBlocks ? 'add this block and review its plan' : 'import it, and review the next plan'}. ` +
          'If not, give the object another name in your configuration.',
        it,
      ),
    'import-by-command': (it: Importable) =>
      importIt('Import it yourself, and review the next plan. Or use Terraform 1.5 or later.', it),
    'import-with-secrets': (it: Importable) =>
      importIt(
        'Delete the object, and run again. Or, if state and the plan may show those values, import it:',
        it,
      ),
    'import-as-is': (it: Importable) => importIt('To keep the object as it is, import it:', it),
    'import-if-there': (it: Importable) =>
      importIt('Look for the object before you run again. If it is there, import it:', it),
    'import-candidate': (all: (Importable & { name: string })[]) =>
      withSnippet(
        `The object may be ${all.length > 1 ? 'one of ' : ''}${listSome(
          all.map(({ name }) => name),
          MOST_CANDIDATES,
        )}. ` +
          `Check that before you run again. If this stack created it, add ${all.length > 1 ? 'only its block' : 'this block'}:`,
        'hcl',
        ...all.slice(0, MOST_CANDIDATES).map(({ block }) => block),
      ),
    'import-once-ready': (it: Importable) =>
      importIt('Check that the object is yours and is ready, then import it:', it),
    'import-failed-object': (it: Importable) =>
      importIt('Repair the object or delete it. To keep it as it is, import it:', it),
    'import-by-real-id': (it: Importable) =>
      importIt(
        'Give the object another name in your configuration or, if this stack should manage it, import it:',
        it,
      ),
    'import-to-replace': (it: Importable) =>
      importIt(
        'Change the configuration to match the object. Or, if Terraform may destroy and recreate it, import it yourself:',
        it,
      ),
    'import-once-spared': (it: Importable, holder: string) =>
      importIt(`Keep ${holder}, or move the object elsewhere. Then import it:`, it),
    'import-unreadable': (it: Importable) =>
      importIt(
        'Fix what keeps tf-recover from reading the object, and run again. Or, if this stack should manage it, import it:',
        it,
      ),
    'import-past-obstacle': (it: Importable, cure: string) =>
      importIt(`${cure} Then import it:`, it),
    'import-unrecorded': (it: Importable) =>
      importIt(
        'The object is not in state, so Terraform would create it a second time. Delete it, or import it:',
        it,
      ),
    'import-finished-work': () =>
      'Before the next apply, import what the report lists as created and not in state.',

    adopt: (address: string, id?: string) =>
      listing(
        withIdToFillIn(
          `Or, to let tf-recover import it whenever it already exists, add this ${term('input')}.`,
          id,
        ),
        'adopt',
        id === undefined ? address : `${address} => ${id}`,
      ),
    'adopt-with-id': (address: string, id: string) =>
      listing(
        withIdToFillIn(`Give its import ID in ${input('adopt')}.`, id),
        'adopt',
        `${address} => ${id}`,
      ),
    'adopt-to-force': (address: string) =>
      listing(
        `Remove those fields from your configuration. Or, to take them over from their field manager, add this ${term('input')}.`,
        'adopt',
        address,
      ),
    'adopt-to-strip': (address: string) =>
      listing(
        `Use a resource that manages only your own keys. Or, to import the object and let Terraform remove the other keys, add this ${term('input')}.`,
        'adopt',
        address,
      ),
    keep: (address: string) =>
      listing(
        'It is tainted, so the next apply destroys and replaces it, even if it has become ready by then. ' +
          `To have tf-recover wait until it is ready and keep it, add this ${term('input')}.`,
        'keep',
        address,
      ),
    'kept-by-next-run': (address: string) =>
      replacing(
        'It is tainted. The next apply will wait for it and keep it. If you change its configuration, check whether the next plan replaces it. To destroy and rebuild it instead',
        address,
      ),
    'keep-as-it-is': (address: string) =>
      listing(
        `To have tf-recover wait until it is ready and keep it, add this ${term('input')} for one run.`,
        'keep',
        address,
      ),
    'assume-absent': (addresses: string[]) =>
      listing(
        `Or, if you have checked that the object does not exist, add this ${term('input')} for one run. Leave out any address whose object does exist.`,
        'assume-absent',
        ...addresses,
      ),
    'generate-again': (address: string) =>
      listing(
        'This resource exists only in state, so there is no object to find or delete, and any value that it generated is lost. ' +
          `To create it again, which also runs any provisioner that it has, add this ${term('input')} for one run. Then check that whatever was given the old value, such as a password, has the new one.`,
        'assume-absent',
        address,
      ),
    'move-or-delete': (address: string) =>
      listing(
        `If the resource was renamed, add a moved block for it. If it was removed, delete its object if there is one, and then add this ${term('input')} for one run.`,
        'assume-absent',
        address,
      ),
    'plan-after-import': () =>
      'The reviewed plan has no import block. If you add one, plan again, and apply that plan.',
    'next-run-will-stop': (address: string) =>
      listing(
        `tf-recover cannot tell whether this run created the object, so the next apply stops too, unless you import it or change its configuration. If you have checked that it does not exist, add this ${term('input')} for that run.`,
        'assume-absent',
        address,
      ),
    'mend-or-dismiss': (address: string) =>
      listing(
        `Every apply will fail until the object is ready, replaced or removed. To accept it as it is, add this ${term('input')} for one run.`,
        'assume-absent',
        address,
      ),
    'rebuild-or-accept': (address: string) =>
      replacing(
        `Check the object. To keep it as it is, untaint it if it is tainted, and list it in ${input('assume-absent')} for one run. ` +
          'To destroy and rebuild it',
        address,
      ),
    'update-by-hand': (address: string) =>
      listing(
        `Compare the object with the configuration, and set any missing value by hand, because no plan will show the difference. Then add this ${term('input')} for one run.`,
        'assume-absent',
        address,
      ),
    'plan-again-or-resume': () =>
      withInputs(
        `Plan again, and apply that plan. Or, to apply only what is left of this one, add this ${term('input')}.`,
        { 'stale-plan': { word: 'resume' } },
      ),
    'leave-to-newer-run': () =>
      'If that run applied newer code, there is nothing more to do. If not, run again from the newest commit.',
    replace: (address: string) => replacing('It stays tainted. To destroy and rebuild it', address),
    'replace-for-values': (address: string) =>
      replacing(
        'Terraform gets those values only when it creates the object. To destroy and recreate it',
        address,
      ),
    untaint: (address: string) =>
      withSnippet(
        'The resource is tainted, so a plain apply would replace it. If you have checked that the object is ready and fully configured, keep it with this command:',
        'sh',
        `${terraform} untaint ${shellWord(address)}`,
      ),
    'add-moved-block': (from: string, to: string) =>
      withSnippet(
        'If the resource was renamed, add this block. If both addresses are meant to exist, give their objects different names.',
        'hcl',
        `moved {\n  from = ${from}\n  to   = ${to}\n}`,
      ),
    'record-move': () =>
      withSnippet(
        'Record the move in state, which changes no object, and run again:',
        'sh',
        `${terraform} apply -refresh-only`,
      ),

    'delete-object': () => 'Delete the object, and run again.',
    'delete-new-object': (label: string) => `Delete ${label}, which is in no state, and run again.`,
    'delete-new-object-if-there': () =>
      'Look for the new object, which is in no state. If it is there, delete it. Then run again.',
    'rename-for-create-first': () =>
      'With create_before_destroy, the new object needs a name that is free. Give it one, or turn create_before_destroy off.',
    'rename-or-delete': (kind: string) =>
      `Give the ${kind} another name, or delete the existing one yourself.`,
    'declare-once': () =>
      'Keep only one of those resources, or give their objects different names.',
    'declare-keys': () => 'Add those keys to your configuration, or remove them from the object.',
    'declare-keys-once': () =>
      'Declare each key in one stack only, or give it the same value in all. If this stack is the ' +
      'only one that declares it now, remove the key from the ConfigMap, and run again.',
    'declare-known-values': () =>
      'Use only values that are known at plan time, or apply what they depend on first.',
    'declare-actual-values': () =>
      'Put the values that the provider returned into your configuration, or list them in ignore_changes.',
    'stop-ignoring': () =>
      'Remove those arguments from ignore_changes for one run, so that Terraform applies their configured values.',
    'leave-fields-out': () =>
      'Remove those fields from your configuration, or have the provider take them over, as with `force = true`.',
    'fix-typo': (label: string, nearest: string) =>
      `Did you mean ${nearest}? If not, create ${label} first. If something else creates it, add a rule for this error to .github/tf-recover.yml, so that tf-recover waits for all of ${input('recovery-timeout')}.`,
    'check-grant': (address: string) =>
      `Check that ${address} grants what the error says is missing.`,
    'check-update': () => CHECK_IT,
    'check-then-plan': () =>
      'Check the object yourself. Once it is ready, plan again, and apply that plan.',
    'check-provisioner': (isCreate: boolean, takesRule: boolean) =>
      `Check what the provisioner has done. The next apply runs it again${isCreate ? ', on a new object' : ''}.` +
      (takesRule
        ? ' If it is safe to repeat, add a rule for this error to .github/tf-recover.yml to have it retried.'
        : ''),
    'do-step-by-hand': () => 'Do that step by hand, or have Terraform replace the object.',

    'record-naming': (type: string) =>
      record(
        `If the API refuses a second ${type} with the same arguments, ${TO_RULES}, so that it is retried.`,
        type,
        'naming: unique',
      ),
    'record-whole': (type: string, hasStatus: boolean) =>
      record(
        `If the provider's source shows that a create of ${type} has nothing left to do once the object is ready, ${TO_RULES}.`,
        type,
        ...['whole: true', ...(hasStatus ? [] : ['ready-at-once: true'])],
      ),
    'record-ready-at-once': (type: string) =>
      record(
        `If an object of ${type} is ready as soon as its API has answered, ${TO_RULES}.`,
        type,
        'ready-at-once: true',
      ),
    'record-quick-update': (type: string) =>
      record(
        `${CHECK_IT} If an update of ${type} is done as soon as its API has answered, ${TO_RULES}.`,
        type,
        'ready-at-once: true',
      ),

    'check-action': () => 'Check what the action has done. The next run invokes it again.',
    'check-action-first': () => 'Check what the action has done before you run again.',
    'let-terraform-invoke': () =>
      `Run again once Terraform can make the change itself. Or make it by hand, and invoke each action with \`${terraform} apply -invoke\`.`,
    'invoke-by-hand': (actions: string[]) =>
      invoke(
        "No later plan will invoke the remaining actions. Invoke them yourself, with this run's variables:",
        actions,
      ),
    'invoke-unless-logged': (actions: string[]) =>
      invoke(
        'If the log of the earlier run does not show that the action completed, invoke it:',
        actions,
      ),

    'plan-again': () => 'Plan again, review what has changed, and apply that plan.',
    'plan-without-recovery': () =>
      'Plan again, and apply that plan. Also check for a newer release of tf-recover.',
    'plan-after-dependencies': () =>
      'Plan again, now that its dependencies are applied. Review that plan, and apply it.',
    'destroy-without-plan': () =>
      `Destroy it without a ${input('plan-file')}, since its dependencies have no outputs to plan with.`,
    'check-spelling': () =>
      'Check the names in the error for typos, and that this stack creates what they refer to.',
    'upgrade-terraform': () => 'Use Terraform 1.5 or later.',
    'raise-max-stages': () => `Raise ${input('max-stages')}, and run again.`,
    'change-in-two-runs': () =>
      'Make the change in two runs: first the part that needs stages, and then the rest. Or have the ' +
      'failing block depend only on values that are known at plan time.',
    'clear-plugin-cache': () =>
      'Clear the plugin cache, and let only one `terraform init` write to it at a time.',
  }
}

function withIdToFillIn(text: string, id = ''): string {
  return id.includes(UNKNOWN_ID) ? `${text.replace(/:$/, '.')} ${FILL_IN_ID}` : text
}

function indented(field: string): string {
  return `    ${field}`
}
