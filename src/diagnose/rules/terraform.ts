import { inTier, ruleSet } from '../rule.js'

export const CHANGED_FILE = 'terraform-changed-during-apply'

export const terraform = ruleSet('Terraform and OpenTofu', {
  ...inTier('verdict', {
    'terraform-identity-change': {
      class: 'permanent',
      reason: 'The identity recorded in state differs from the one that the provider now reads.',
      advice: (terraform) =>
        `A create that timed out can leave a null identity. Run \`${terraform} state rm\` on the address, then \`${terraform} import\` it.`,
      match: /^(?:Unexpected Identity Change|Missing Resource Identity)/,
    },
    'terraform-died': {
      class: 'transient',
      reason: 'Terraform itself was killed, or crashed.',
      advice:
        'If it ran out of memory, use a larger runner or a lower `parallelism`. If it crashed, try another version.',
      match: /^The (?:init|plan|apply) command (?:was killed|crashed)\b/,
    },
    'terraform-provider-crash': {
      class: 'permanent',
      reason: 'The provider crashed, or was killed.',
      advice:
        "Check the runner's memory, and try a newer provider version. Plain Terraform prints the stack trace for a bug report.",
      match: [
        /^Plugin (?:did not respond|error)|plugin crashed|(?:^|: )panic: |TERRAFORM CRASH/,
        /plugin exited before we could connect|Unrecognized remote plugin message|connection is shut down/,
      ],
      // The provider has answered, with an error of its own.
      unless: /UpgradeResourceState: rpc error: code = Unknown/,
    },
    'terraform-provider-lost': {
      class: 'permanent',
      reason: 'The connection to the provider broke, so it has probably crashed or been killed.',
      advice: "Check the runner's memory, and try a newer provider version.",
      // With no request named, the connection that broke is the one to the provider.
      match: /^(?:\S{1,300}: ){0,3}unexpected EOF$/,
      // No provider runs during `init`, where it is a download that broke.
      when: ({ phase, hasAddress }) => (phase === 'unknown' ? hasAddress : phase !== 'init'),
    },
    'terraform-interrupted': {
      class: 'permanent',
      reason: 'Terraform was interrupted before it could finish.',
      advice: 'Find what cancelled the run, such as a job timeout, then run it again.',
      match: [
        /^(?:execution halted|Request cancell?ed|Operation cancell?ed|Interrupted)(?![:\w])/i,
        /context cancell?ed(?! \(Client\.Timeout)/,
      ],
    },
    'terraform-inconsistent-plan': {
      class: 'needs-replan',
      reason: 'A value turned out otherwise than the plan had it.',
      advice:
        'Check whether the value comes from a file that the apply writes. If not, and it happens in every run, upgrade the provider, or report the bug.',
      match: /^Provider produced inconsistent final plan|diffs didn't match during apply/,
    },
    'terraform-inconsistent-result': {
      class: 'needs-replan',
      reason: 'The provider made the change, and came back with other values than it had planned.',
      advice: 'If it happens in every run, upgrade the provider, or report the bug.',
      match: /^Provider produced inconsistent result/,
      unless: /was present, but now absent/,
    },
    [CHANGED_FILE]: {
      class: 'needs-replan',
      reason: 'A file that the configuration reads has changed since the plan.',
      advice:
        'Write the file before the plan, or read it through a data source that depends on what writes it.',
      match: /(?:function|Call to) .{0,120}returned an inconsistent result/,
    },
    'terraform-unknown-instances': {
      class: 'permanent',
      isCertain: true,
      reason: 'A `count` or `for_each` rests on values that only an apply can give.',
      advice: 'Set `max-stages` to 2 or more, or make its keys of values that the plan knows.',
      advisesStages: true,
      match:
        /^Invalid (?:count|for_each) argument .{0,600}(?:cannot be determined until apply|known only after apply)/,
    },
    'terraform-workspace-missing': {
      class: 'permanent',
      isCertain: true,
      reason: 'The selected workspace does not exist.',
      advice: 'Correct `TF_WORKSPACE`, or use the `workspace` and `manage-workspace` inputs.',
      match: /^Failed to select workspace|^Currently selected workspace .{0,200}does not exist/,
    },
    'terraform-unanswered-prompt': {
      class: 'permanent',
      isCertain: true,
      reason: 'Terraform asked a question, and there was nobody to answer it.',
      advice:
        'Give the answer as a flag: `-auto-approve` for an apply, `-force-copy` or `-reconfigure` for an init.',
      match: /^(?:Error asking (?:for|to)|Failed to request (?:input|confirmation|approval))\b/i,
    },
    'terraform-moves-left-out': {
      class: 'permanent',
      isCertain: true,
      reason: 'A plan of only a part of the stack leaves out a resource that has moved.',
      advice:
        'Apply the move in a change of its own or, if you have given `targets`, add its addresses to them.',
      match: /^Moved resource instances excluded by targeting/,
    },
    'terraform-unknown-provider-settings': {
      class: 'permanent',
      reason: 'The plan needs a provider whose settings only an apply can give.',
      advice: 'Set `max-stages` to 2 or more, so that what configures it is applied first.',
      advisesStages: true,
      match: /^Invalid provider configuration .{0,600}cannot be determined until apply/,
    },
    'terraform-provider-bug': {
      class: 'permanent',
      reason: 'The provider contradicted its own plan.',
      advice: 'Upgrade the provider, or report the bug. Plan again to see where things stand.',
      match: /^Provider (?:produced|returned) (?:inconsistent|invalid|null|unexpected)/,
      unless: /was present, but now absent/,
    },
    'terraform-vanished-after-create': {
      class: 'permanent',
      reason: 'The provider created an object and then could not find it, so it is not in state.',
      advice: 'Look for the object and import it if it exists; a retry could create a second one.',
      match: /was present, but now absent/,
    },
    'terraform-check-failed': {
      class: 'permanent',
      reason: 'A condition or an assertion in the configuration does not hold.',
      advice: 'Read its message, and fix the input or the condition.',
      match: [
        /^(?:Resource|Module output value) (?:pre|post)condition failed/,
        /^(?:Test assertion failed|Check block assertion failed|Missing expected failure|Invalid value for (?:input )?variable)/,
      ],
    },
    'terraform-prevent-destroy': {
      class: 'permanent',
      isCertain: true,
      reason: 'The plan would destroy a resource that has `prevent_destroy`.',
      advice: 'Undo the change that forces it, or remove `prevent_destroy` if that is intended.',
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
        "A provider's copy in the plugin cache is damaged, or was being written by another run.",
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
      reason: 'The import names an object that is missing, or an address that is already in state.',
      advice: "Check the import's ID and address.",
      match: /^(?:Cannot import \S{1,20} remote object|Resource already managed by)/,
    },
  }),
  'terraform-no-such-version': {
    class: 'permanent',
    isCertain: true,
    reason: 'No provider or module matches the source and version asked for.',
    advice: (terraform) =>
      `Correct the source or the constraint, or run \`${terraform} init -upgrade\`.`,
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
      `Run \`${terraform} providers lock\` for every platform in use, and commit the result.`,
    match: /(?:doesn't|does not) match any of the checksums|openpgp: |signature from unknown/,
  },
  'terraform-runner-full': {
    class: 'permanent',
    reason: 'The runner is out of disk space, or cannot write where it has to.',
    advice: 'Free some space, share a plugin cache, or use a larger runner.',
    match: /no space left on device|read-only file system|exec format error/,
    unless: /\((?:Pod|PersistentVolumeClaim)\): /,
  },
  'terraform-download-timeout': {
    class: 'transient',
    tier: 'symptom',
    reason: 'A registry, a repository or the backend did not answer in time.',
    advice: 'Cache providers between runs, or raise `TF_REGISTRY_CLIENT_TIMEOUT`.',
    match: /deadline exceeded|timed out|hit \S{1,10} timeout running/,
    given:
      /^(?:Failed to (?:install|query|download|resolve|load|get existing|retrieve)|Error (?:accessing remote module|loading state|refreshing state)|Registry service unreachable)|could not download chart|cluster unreachable|git fetch/,
  },
  'terraform-download-cut-short': {
    class: 'transient',
    tier: 'symptom',
    reason: 'The download of a provider or a module ended before it was complete.',
    advice: 'Cache providers between runs. If it persists, check that the source is an archive.',
    match: /(?:: |unexpected )EOF\b/,
    given:
      /^(?:Failed to (?:install provider|download module)|Error (?:installing provider|downloading modules))/,
    unless: /\b40[134]\b|syntax|pars(?:e|ing)/,
  },
  'terraform-plugin-busy': {
    class: 'transient',
    reason: "A provider's binary was in use by another run, or was slow to start.",
    advice: 'Give parallel runs separate plugin caches, or fill the cache before they start.',
    match: /text file busy|timeout while waiting for plugin to start/,
  },
})
