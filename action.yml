# Made by `npm run generate` from src/settings/inputs.ts and src/report/outputs.ts.
name: tf-recover
description: Runs Terraform or OpenTofu, works out why a run failed, and applies the one recovery that fits.
branding:
  icon: life-buoy
  color: purple
inputs:
  command:
    description: 'What to run: `plan`, `apply`, `destroy`, `test` or `run`.'
    required: false
    default: plan
  working-directory:
    description: The directory of the root module, or the one above the Terragrunt units.
    required: false
    default: .
  tool:
    description: 'The program to run: `terraform`, `tofu`, `terragrunt` or a path. `auto` prefers
      `terraform`. Terragrunt runs every unit under `working-directory`.'
    required: false
    default: auto
  terragrunt-args:
    description: Terragrunt's own flags, such as `--filter` or `--parallelism`. One item a line.
    required: false
  init:
    description: Whether to run `init` first.
    required: false
    default: 'true'
  backend-config:
    description:
      'Backend settings for `init`: `KEY=VALUE`, or a file in the working directory. One item
      a line.'
    required: false
  init-args:
    description: More arguments for `init`. One item a line.
    required: false
  workspace:
    description: The Terraform workspace. It must exist, unless `manage-workspace` is set.
    required: false
  manage-workspace:
    description:
      Whether to create `workspace` if it is missing, and delete it once everything in it is
      destroyed.
    required: false
    default: 'false'
  var-files:
    description: Variable files, relative to the working directory. One item a line.
    required: false
  vars:
    description: Variables, as `NAME=VALUE`. One item a line.
    required: false
  targets:
    description: Addresses to limit the plan to. One item a line.
    required: false
  parallelism:
    description: How many operations Terraform runs at once.
    required: false
  plan-args:
    description: More arguments for `plan`, such as `-destroy`. One item a line.
    required: false
  plan-file:
    description: Where `plan` saves the plan, and where `apply` reads the reviewed one.
    required: false
  plan-store:
    description:
      How a plan reaches its apply. With `artifact`, `plan` stores it on GitHub, and `apply`
      finds the merged pull request's plan. With `file`, you move `plan-file` yourself.
    required: false
    default: file
  plan-run:
    description: 'With `plan-store: artifact`, the ID of the workflow run whose plan to apply.'
    required: false
  plan-passphrase:
    description: The passphrase that encrypts the saved plan, which holds secrets.
    required: false
  stale-plan:
    description:
      'What to do if state has changed since the reviewed plan was made: `stop`, or `resume`
      to apply what is left of it.'
    required: false
    default: stop
  unlock:
    description:
      The IDs of state locks to release first. A lock with any other ID is left alone. One
      item a line.
    required: false
  restore-state:
    description:
      A file from an earlier run's `unsaved-state` output, to push to the backend first. With
      Terragrunt, it may be a folder of such files.
    required: false
  state-passphrase:
    description: The passphrase for `unsaved-state`, `restore-state` and the journal. The default is
      `plan-passphrase`.
    required: false
  journal:
    description: 'Where to keep the journal, which tells the next run what this one left unfinished:
      `auto` for the Actions cache, a directory, or `off`.'
    required: false
    default: auto
  assume-absent:
    description:
      Addresses for the journal to forget, because you have checked that an earlier run did
      not create their objects. Patterns work as in `keep`. A Helm release's exact address also says
      that you have not edited it since its unfinished revision, which is then finished as it is.
      One item a line.
    required: false
  fail-on-changes:
    description: Whether `plan` fails if it finds changes.
    required: false
    default: 'false'
  fail-on-drift:
    description: Whether `plan` fails if an object has been changed outside Terraform.
    required: false
    default: 'false'
  protect:
    description: Addresses that no plan may destroy or replace. A module covers everything in it.
      Patterns work as in `keep`. One item a line.
    required: false
  plan-json:
    description:
      Where to write the plan's JSON, for policy and cost tools. Its secrets are not hidden.
      With Terragrunt, this is a folder that gets `UNIT/tfplan.json`.
    required: false
  replace:
    description: Addresses to replace in this run. One item a line.
    required: false
  replace-from:
    description:
      A Kubernetes object, as `kind/namespace/name`, whose `tf-recover/replace` annotation
      lists addresses to replace.
    required: false
  taint:
    description:
      Addresses to taint after a successful apply, so that the next run replaces them. One
      item a line.
    required: false
  recover:
    description: 'The recoveries allowed: `all`, `none`, or some of `wait`, `import`, `patch`,
      `untaint`, `push-state`, `unlock` and `replan`. One item a line.'
    required: false
    default: all
  adopt:
    description: Addresses that may import an object that already exists. `*` is the only wildcard.
      `ADDRESS => ID` gives the import ID, and `DIRECTORY:ADDRESS` limits a line to one stack. One
      item a line.
    required: false
  keep:
    description: Addresses whose tainted objects are untainted once they are ready, instead of being
      replaced. `*` and `DIRECTORY:` work as in `adopt`. `replace` and `taint` override this. One
      item a line.
    required: false
  predict:
    description:
      'Which new resources `plan` checks for an object that already exists: `all`, `none`, or
      `auto` for Kubernetes, Helm and the addresses in `adopt`.'
    required: false
    default: auto
  max-attempts:
    description: How many times a failing command may run in total. The default is 8, or 2 for `run` and `test`.
    required: false
  max-stages:
    description:
      How many applies a stack may take if it cannot be planned in one go, such as a CRD with
      its resources.
    required: false
    default: '1'
  recovery-timeout:
    description: The total time allowed for waiting and for retries that fail.
    required: false
    default: 10m
  timeout:
    description: How long the run may take before Terraform is interrupted and left to save its state.
    required: false
  cancel-timeout:
    description: How long providers may keep working after an interrupt. The default is `3m30s` in a
      cancelled job, and otherwise no limit.
    required: false
  kubeconfig:
    description: A kubeconfig file for reading the cluster, instead of the provider block's settings.
    required: false
  kube-context:
    description: The context to use from the kubeconfig.
    required: false
  rules:
    description: The path of your rules file. By default, `.github/tf-recover.yml` is read if it exists.
    required: false
  run:
    description: 'The shell command that `command: run` runs, such as a test suite or a script.'
    required: false
  cleanup:
    description:
      With `run` and `test`, whether to destroy what the tests created and left behind, even
      if they fail or are cancelled.
    required: false
    default: 'false'
  label:
    description:
      A name that tells matrix jobs apart in comments, checks, history and stored plans. The
      default is made from the directory, workspace and variable files.
    required: false
  history-file:
    description: A file to append this run's failures to, so that the summary can show which ones recur.
    required: false
  summary:
    description: 'When to write the job summary: `always`, `on-failure` or `never`.'
    required: false
    default: always
  check-run:
    description:
      'When to post a check run: `always`, `on-failure`, `never`, or `auto` for pull requests
      and merge queues where the token permits it.'
    required: false
    default: auto
  comment:
    description:
      'When to comment on the pull request: `always`, `on-failure`, `never`, or `auto` where
      the token permits it.'
    required: false
    default: never
  plan-detail:
    description: "How much of the plan to show: `full` for Terraform's diff, or `addresses` for no values."
    required: false
    default: full
  github-token:
    description:
      The token used to post check runs and comments, find stored plans, and ask whether a
      job has ended.
    required: false
    default: ${{ github.token }}
  job-id:
    description: This job's ID, which lets a later run ask GitHub whether the job has ended.
    required: false
    default: ${{ job.check_run_id }}
outputs:
  outcome:
    description: '`clean`, `recovered` or `failed`.'
  attempts:
    description: How many times the main command, such as `apply`, ran.
  failure-class:
    description: The class of the failure that ended the run; empty if none did.
  changes:
    description: '`true` if the plan has changes, including changes to outputs; otherwise `false`.'
  drift:
    description: '`true` if the plan found an object changed outside Terraform; otherwise `false`.'
  to-add:
    description: How many resources the first or reviewed plan adds, summed over all stacks.
  to-change:
    description: How many resources that plan changes.
  to-destroy:
    description: How many resources that plan destroys.
  recoveries:
    description: A JSON array of `{address, class, rule, recovery, seconds}`, one for each recovered
      failure, with `test` or `stack` where that is known.
  outputs:
    description:
      A JSON object of the non-sensitive Terraform outputs. With several Terragrunt units, it
      has an object for each.
  plan-file:
    description: The path of the saved or reviewed plan; empty if there is none.
  unsaved-state:
    description:
      The paths of state files to upload, one on each line, or empty. Each holds state that
      the backend refused, or objects that `cleanup` could not destroy. They are encrypted only if
      you set a passphrase.
  summary-file:
    description: 'The path of the summary, in Markdown. It is written even with `summary: never`.'
  report-file:
    description: The path of the full report, in JSON.
runs:
  using: node24
  main: dist/action.js
  post: dist/post.js
