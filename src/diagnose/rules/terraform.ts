import { inputCode } from '../../messages/inputs.js'
import { inTier, ruleSet } from '../rule.js'

export const CHANGED_FILE = 'terraform-changed-during-apply'

export const terraform = ruleSet('Terraform and OpenTofu', {
  ...inTier('verdict', {
    'terraform-identity-change': {
      class: 'permanent',
      reason: 'The resource identity in state does not match the one that the provider returned.',
      advice: (terraform) =>
        `Remove the address from state with \`${terraform} state rm\`, then import it again with \`${terraform} import\`. A create that timed out can leave a null identity in state.`,
      match: /^(?:Unexpected Identity Change|Missing Resource Identity)/,
    },
    'terraform-died': {
      class: 'transient',
      reason: 'The Terraform process was killed, or crashed.',
      advice: `If it ran out of memory, use a larger runner or lower ${inputCode('parallelism')}. If it crashed, try another version of Terraform.`,
      match: /^The (?:init|plan|apply) command (?:was killed|crashed)\b/,
    },
    'terraform-provider-crash': {
      class: 'permanent',
      reason: 'The provider crashed, or was killed.',
      advice:
        'Check whether the runner ran out of memory, and try a newer version of the provider. To get a stack trace for a bug report, run Terraform directly.',
      match: [
        /^Plugin (?:did not respond|error)|plugin crashed|(?:^|: )panic: |TERRAFORM CRASH/,
        /plugin exited before we could connect|Unrecognized remote plugin message|connection is shut down/,
      ],
      // The provider has answered, with an error of its own.
      unless: /UpgradeResourceState: rpc error: code = Unknown/,
    },
    'terraform-provider-lost': {
      class: 'permanent',
      reason:
        'Terraform lost its connection to the provider, which has probably crashed or been killed.',
      advice:
        'Check whether the runner ran out of memory, and try a newer version of the provider.',
      // With no request named, the connection that broke is the one to the provider.
      match: /^(?:\S{1,300}: ){0,3}unexpected EOF$/,
      // No provider runs during `init`, where it is a download that broke.
      when: ({ phase, hasAddress }) => (phase === 'unknown' ? hasAddress : phase !== 'init'),
    },
    'terraform-interrupted': {
      class: 'permanent',
      reason: 'Terraform was interrupted before it could finish.',
      advice: 'Find out what interrupted it, such as a cancelled job or a timeout, and run again.',
      match: [
        /^(?:execution halted|Request cancell?ed|Operation cancell?ed|Interrupted)(?![:\w])/i,
        /context cancell?ed(?! \(Client\.Timeout)/,
      ],
    },
    'terraform-inconsistent-plan': {
      class: 'needs-replan',
      reason: 'During the apply, a value turned out to be different from the one in the plan.',
      advice:
        'Check whether the value comes from a file that the apply writes. If it does not, and this happens in every run, upgrade the provider or report the bug.',
      match: /^Provider produced inconsistent final plan|diffs didn't match during apply/,
    },
    'terraform-inconsistent-result': {
      class: 'needs-replan',
      reason: 'The provider applied the change, but returned values that differ from its plan.',
      advice: 'If this happens in every run, upgrade the provider or report the bug.',
      match: /^Provider produced inconsistent result/,
      unless: /was present, but now absent/,
    },
    [CHANGED_FILE]: {
      class: 'needs-replan',
      reason: 'A file that the configuration reads has changed since the plan.',
      advice:
        'Write the file before the plan, or read it with a data source that depends on the resource that writes it.',
      match: /(?:function|Call to) .{0,120}returned an inconsistent result/,
    },
    'terraform-unknown-instances': {
      class: 'permanent',
      isCertain: true,
      reason: 'A `count` or `for_each` depends on values that are known only after apply.',
      advice: `Base it on values that are known at plan time. Or set ${inputCode('max-stages')} to 2 or more, so that what it depends on is applied first.`,
      advisesStages: true,
      match:
        /^Invalid (?:count|for_each) argument .{0,600}(?:cannot be determined until apply|known only after apply)/,
    },
    'terraform-workspace-missing': {
      class: 'permanent',
      isCertain: true,
      reason: 'The selected workspace does not exist.',
      advice: `Correct \`TF_WORKSPACE\`. To have tf-recover create the workspace, set ${inputCode('workspace')} and ${inputCode('manage-workspace')}.`,
      match: /^Failed to select workspace|^Currently selected workspace .{0,200}does not exist/,
    },
    'terraform-unanswered-prompt': {
      class: 'permanent',
      isCertain: true,
      reason: 'Terraform asked for input, which it cannot get in a run that is not interactive.',
      advice:
        'Add the flag that answers the question: `-auto-approve` for an apply, or `-force-copy` or `-reconfigure` for an init.',
      match: /^(?:Error asking (?:for|to)|Failed to request (?:input|confirmation|approval))\b/i,
    },
    'terraform-moves-left-out': {
      class: 'permanent',
      isCertain: true,
      reason: 'A targeted plan leaves out a resource that has moved to a new address.',
      advice:
        'Apply the move in a change of its own. If you set the targets yourself, add the old and the new address to them.',
      match: /^Moved resource instances excluded by targeting/,
    },
    'terraform-unknown-provider-settings': {
      class: 'permanent',
      reason: "A provider's configuration depends on values that are known only after apply.",
      advice: `Set ${inputCode('max-stages')} to 2 or more, so that what the provider depends on is applied first.`,
      advisesStages: true,
      match: /^Invalid provider configuration .{0,600}cannot be determined until apply/,
    },
    'terraform-provider-bug': {
      class: 'permanent',
      reason: 'The provider returned a result that Terraform rejects as invalid or inconsistent.',
      advice:
        'Run a new plan to see what is left to do. Then upgrade the provider, or report the bug.',
      match: /^Provider (?:produced|returned) (?:inconsistent|invalid|null|unexpected)/,
      unless: /was present, but now absent/,
    },
    'terraform-vanished-after-create': {
      class: 'permanent',
      reason:
        'The provider reported success but returned no object, so Terraform has nothing to save in state.',
      advice:
        'Check whether the object exists, and import it if it does. Otherwise the next apply could create a duplicate.',
      match: /was present, but now absent/,
    },
    'terraform-check-failed': {
      class: 'permanent',
      reason: 'A precondition, postcondition, validation rule or assertion failed.',
      advice: 'Correct the value that the error message is about, or the condition that checks it.',
      match: [
        /^(?:Resource|Module output value) (?:pre|post)condition failed/,
        /^(?:Test assertion failed|Check block assertion failed|Missing expected failure|Invalid value for (?:input )?variable)/,
      ],
    },
    'terraform-prevent-destroy': {
      class: 'permanent',
      isCertain: true,
      reason: 'The plan would destroy a resource that has `prevent_destroy`.',
      advice:
        'Revert the change that destroys or replaces it. If you do want to destroy it, remove `prevent_destroy`.',
      match: [/^(?:Resource )?Instance cannot be destroyed/i, /has lifecycle\.prevent_destroy set/],
    },
    'terraform-configuration': {
      class: 'permanent',
      isCertain: true,
      reason: 'The configuration is not valid.',
      advice: (terraform) =>
        `Correct the configuration as the error says. \`${terraform} validate\` finds most such errors.`,
      match: [
        /^Unsupported (?:argument|attribute|block type|operator|Terraform Core|OpenTofu Core)/,
        /^Missing (?:required (?:argument|provider)|resource instance key|newline|item separator|attribute|map element)/,
        /^Invalid (?:reference|index|expression|character|operand|block definition|function argument|template|resource type|data source|(?:count|for_each) argument|default value|attribute|combination of arguments|dynamic for_each|import id)/i,
        /^(?:Reference to undeclared|Duplicate (?:\w{1,12} ){1,3}(?:configuration|declaration|definition|block|call)|Duplicate (?:resource|object key)|Cycle:|Self.referential block)/,
        /^(?:No value for required variable|Value for undeclared variable|Variables not allowed|Incorrect attribute value type|Inconsistent conditional result)/,
        /^(?:Error in function call|Call to unknown function|(?:Too many|Not enough|Insufficient) (?:\w{1,60} blocks|function arguments|list items|command line))/,
        /^(?:Argument or block definition required|Unclosed configuration block|Conflicting configuration arguments|Attempt to (?:get attribute|index)|Output refers to sensitive values)/,
        /^(?:No configuration files|Provider configuration not present|Value for unconfigurable attribute)/,
      ],
    },
    'terraform-plugin-cache': {
      class: 'permanent',
      reason:
        'The copy of a provider in the plugin cache is damaged, or another run was still writing it.',
      advice: (terraform) =>
        `Delete it from the cache, and run \`${terraform} init\` again. Do not change the lock file.`,
      match: [
        /the cached package for .{0,400}does not match any of the checksums|from (?:the )?shared cache|provider cache at .{0,400}checksum/,
        /existing cached package .{0,400}does not match/,
      ],
      unless: /text file busy|no space left|permission denied/,
    },
    'terraform-needs-init': {
      class: 'permanent',
      isCertain: true,
      reason: 'The working directory is not initialized for this configuration.',
      advice: (terraform) =>
        `Run \`${terraform} init\`, with \`-upgrade\` or \`-reconfigure\` if the message asks for it.`,
      match:
        /^(?:Backend (?:initialization required|configuration (?:block has )?changed)|Module (?:not installed|source has changed)|Inconsistent dependency lock file|Required plugins are not installed|Could not load plugin)/,
    },
    'terraform-import': {
      class: 'permanent',
      reason: 'The object to import does not exist, or its address is already in state.',
      advice: 'Check the ID and the address of the import.',
      match: /^(?:Cannot import \S{1,20} remote object|Resource already managed by)/,
    },
  }),
  'terraform-no-such-version': {
    class: 'permanent',
    isCertain: true,
    reason: 'Terraform found no provider or module with this source and version.',
    advice: (terraform) =>
      `Correct the source or the version constraint. If the lock file has a version that no longer fits, run \`${terraform} init -upgrade\`.`,
    match: [
      /no available releases match|does not have a (?:provider named|package available)|does not match configured version constraint/,
      /Incompatible provider version|Unresolvable module version|Module not found|no suitable version|Unreadable module directory/,
      /Repository not found|couldn't find remote ref|Remote branch \S{1,200} not found|invalid ref:|did not match any file/i,
    ],
  },
  'terraform-checksum': {
    class: 'permanent',
    reason: "A provider's package does not match the lock file, or its signature is not valid.",
    advice: (terraform) =>
      `Run \`${terraform} providers lock\` with a \`-platform\` for each platform that you use, and commit the lock file.`,
    match: /(?:doesn't|does not) match any of the checksums|openpgp: |signature from unknown/,
  },
  'terraform-runner-full': {
    class: 'permanent',
    reason:
      'The runner is out of disk space, has a read-only file system, or cannot execute a program.',
    advice:
      'Free some disk space or use a larger runner. For "exec format error", install the program that is built for the runner\'s platform.',
    match: /no space left on device|read-only file system|exec format error/,
    unless: /\((?:Pod|PersistentVolumeClaim)\): /,
  },
  'terraform-download-timeout': {
    class: 'transient',
    tier: 'symptom',
    reason: 'A registry, a repository, a cluster or the backend did not answer in time.',
    advice:
      'If it keeps failing, check that the runner can reach it. For providers, cache them between runs or raise `TF_REGISTRY_CLIENT_TIMEOUT`.',
    match: /deadline exceeded|timed out|hit \S{1,10} timeout running/,
    given:
      /^(?:Failed to (?:install|query|download|resolve|load|get existing|retrieve)|Error (?:accessing remote module|loading state|refreshing state)|Registry service unreachable)|could not download chart|cluster unreachable|git fetch/,
  },
  'terraform-download-cut-short': {
    class: 'transient',
    tier: 'symptom',
    reason: 'The download of a provider or a module ended before it was complete.',
    advice:
      'Cache providers between runs. If it keeps failing, check that the source URL points to an archive.',
    match: /(?:: |unexpected )EOF\b/,
    given:
      /^(?:Failed to (?:install provider|download module)|Error (?:installing provider|downloading modules))/,
    unless: /\b40[134]\b|syntax|pars(?:e|ing)/,
  },
  'terraform-plugin-busy': {
    class: 'transient',
    reason:
      'A provider could not start: its binary was in use by another process, or it was too slow.',
    advice: 'Give each parallel run its own plugin cache, or fill the cache before the runs start.',
    match: /text file busy|timeout while waiting for plugin to start/,
  },
})
