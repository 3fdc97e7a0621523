import type { Classifier, FailureClass } from '../../diagnose/types.js'

// Go prints `t.Log` and `t.Error` alike, so only the wording tells progress from failure.

const ACTIVITY =
  /^(?:Adding|Applying|Building|Checking|Cleaning|Configuring|Connecting|Copying|Creating|Deleting|Deploying|Destroying|Fetching|Generating|Getting|Initiali[sz]ing|Installing|Loading|Looking|Planning|Preparing|Provisioning|Reading|Removing|Retrying|Running|Saving|Setting|Skipping|Sleeping|Starting|Stopping|Tearing|Testing|Updating|Upgrading|Uploading|Using|Validating|Verifying|Waiting|Writing) /

/** Words that make a progress message, such as "Creating x", report an outcome instead. */
const OUTCOME =
  /[:;,=] | - |n't\b|\b(?:is|are|was|were|has|have|had|no|not|never|but|too|got|want(?:ed)?|should|must|gave|took|found|returned|fail\w*|errors?|mismatch|timed out|unexpected\w*|unsuccessful)\b|(?<!\b(?:the|an?|any|all|for) )\b(?:expected|missing|wrong|incorrect)\b/i

const COMPARISON =
  /\b(?:[Ee]xpected|[Ww]ant(?:ed)?|[Gg]ot|[Ss]hould|[Mm]ismatch|must|[Ww]rong|[Mm]issing|[Ii]ncorrect|[Nn]ot equal|(?:did|does) not)\b/
const FAILURE = /\b(?:failed|unable to|could not|timed out)\b(?!.*\bretry)/i
/** What Terratest's retry helpers log when they give up. Its site is not a `_test.go` file. */
const GAVE_UP = /\bunsuccessful after \d+ retries/

/** How Terratest words the failure of a command that it ran. */
const COMMAND_FAILED =
  /error while running command|\b(?:terraform|tofu|terragrunt) \[|exit status \d/
const NAMES_TERRAFORM = /\b(?:terraform|tofu|terragrunt|init|plan|apply|destroy|InitAndApply)\b/i
const SAYS_FAILED = /\b(?:fail(?:ed|ure)?|error|unable to|could not)\b/i

const QUOTING_NOTE =
  /^( {0,32})(?:\w{1,80}_test|(apply|destroy))\.go:\d{1,6}: (.{1,200}?: )??Error: (.+)$/
/** Classes of error that a test would not use in the message of its own failed check. */
const RACES: FailureClass[] = ['pending-deletion', 'state-lock', 'write-conflict', 'throttled']

/** Such as "Creating the missing namespace". */
export function isProgress(text: string): boolean {
  return ACTIVITY.test(text) && !OUTCOME.test(text)
}

/** Whether a note says that a command failed, which may have been Terraform. */
export function blamesTerraform(text: string): boolean {
  return COMMAND_FAILED.test(text) || (NAMES_TERRAFORM.test(text) && SAYS_FAILED.test(text))
}

/** Whether a note logged at `site` is a failure of the test itself, whatever Terraform did. */
export function isTestComplaint(site: string, text: string): boolean {
  if (isProgress(text) || text.includes('error while running command')) return false
  const isOwn = !blamesTerraform(text)
  if (isOwn && GAVE_UP.test(text)) return true
  return site.includes('_test.go:') && (COMPARISON.test(text) || (isOwn && FAILURE.test(text)))
}

/**
 * The `Error:` line, without its site, from a note that only quotes Terraform's error or a race.
 * Any other "Error:" in a note may be the test's own, such as a failed request to check the result.
 */
export function quotedError(line: string, classify: Classifier): string | undefined {
  const [, indent = '', helper, lead, summary] = QUOTING_NOTE.exec(line) ?? []
  if (summary === undefined || (lead !== undefined && !isOnlyBlame(lead))) return undefined
  const isRace = () => RACES.includes(classify({ severity: 'error', summary, detail: '' }).class)
  return (lead ?? helper) || isRace() ? `${indent}Error: ${summary}` : undefined
}

function isOnlyBlame(lead: string): boolean {
  return blamesTerraform(lead) && !COMPARISON.test(lead) && !lead.includes('while running command')
}

/** Whether the first line of testify's "unexpected error" may come from Terraform. */
export function isAboutTerraform(text: string): boolean {
  return COMMAND_FAILED.test(text) || /^\s*(?:╷|│|Error: )/.test(text)
}

/** Removes the `}` that ends Terratest's quotation, which could pass for a script's last line. */
export function withoutClosingBrace(detail: string): string {
  const isUnmatched = detail.endsWith('\n}') && detail.split('}').length > detail.split('{').length
  return isUnmatched ? detail.slice(0, -1).trimEnd() : detail
}
