# Plans the Terragrunt units that a pull request changes, and applies those plans when it is merged.
# If a unit must be planned again, as one that rested on mock outputs must, run the workflow by hand.
#
# Replace OWNER with the account that holds your copy of tf-recover, and add the steps that sign in
# to your cloud and state backend. mise.toml pins terragrunt, and opentofu or terraform.
name: Terragrunt

on:
  pull_request:
    branches: [main]
    types: [opened, synchronize, reopened, closed]
  workflow_dispatch:
    inputs:
      plan-run:
        description: Leave empty to plan every unit of main. To apply that plan, give the ID of its run.
        type: string

env:
  ARTIFACT: >-
    ${{ github.event_name == 'pull_request'
    && format('plans-{0}-{1}', github.event.pull_request.number, github.event.pull_request.head.sha)
    || format('plans-run-{0}', inputs.plan-run || github.run_id) }}

jobs:
  plan:
    if: >-
      github.event_name == 'pull_request' && github.event.action != 'closed' && !github.event.pull_request.head.repo.fork
      || github.event_name == 'workflow_dispatch' && github.ref == 'refs/heads/main' && !inputs.plan-run
    runs-on: ubuntu-latest
    permissions:
      contents: read
      checks: write
      pull-requests: write
    steps:
      - name: Require the passphrase, without which the plans would be uploaded in clear
        env:
          IS_SET: ${{ secrets.PLAN_PASSPHRASE != '' }}
        run: test "$IS_SET" = true
      - uses: actions/checkout@v6
        with:
          # For the Git filter.
          fetch-depth: 0
      - uses: jdx/mise-action@v4
      - uses: OWNER/tf-recover@v1
        with:
          tool: terragrunt
          command: plan
          working-directory: live
          terragrunt-args: |
            --parallelism 4
            ${{ github.event_name == 'pull_request' && '--filter ...[origin/main...HEAD]' || '' }}
          plan-args: -lock=false
          plan-file: reviewed.plans
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          comment: always
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.ARTIFACT }}
          path: reviewed.plans
          if-no-files-found: error
          overwrite: true

  apply:
    if: github.event.pull_request.merged || inputs.plan-run && github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    concurrency:
      group: terragrunt-live
      # Without this, a run that is waiting is cancelled by the next.
      queue: max
    permissions:
      actions: read
      contents: read
      checks: write
      pull-requests: write
    steps:
      - name: Require the passphrase, without which the plans cannot be authenticated
        env:
          IS_SET: ${{ secrets.PLAN_PASSPHRASE != '' }}
        run: test "$IS_SET" = true
      - uses: actions/checkout@v6
        with:
          # A re-run takes main as it is now, and so stops if a later merge has changed these units.
          ref: ${{ github.run_attempt == 1 && github.event.pull_request.merge_commit_sha || 'main' }}
      - uses: jdx/mise-action@v4
      - name: Download the reviewed plans
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          run=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=$ARTIFACT" --jq '.artifacts
            | map(select(.expired == false and .workflow_run.head_repository_id == .workflow_run.repository_id))
            | max_by(.id) | .workflow_run.id // empty')
          gh run download "${run:?No plan was saved. Run this workflow by hand to plan again}" --name "$ARTIFACT"
      - uses: OWNER/tf-recover@v1
        id: apply
        with:
          tool: terragrunt
          command: apply
          working-directory: live
          terragrunt-args: --parallelism 4
          plan-file: reviewed.plans
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          stale-plan: resume
          label: live, applied
          comment: always
      - name: Keep state that could not be saved
        if: always() && steps.apply.outputs.unsaved-state != ''
        uses: actions/upload-artifact@v6
        with:
          name: unsaved-state-${{ github.run_attempt }}
          # Each file is encrypted with the plans' passphrase.
          path: ${{ steps.apply.outputs.unsaved-state }}
