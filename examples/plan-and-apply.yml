# Plans on a pull request, and applies that plan when it is merged. If the apply fails, re-run it, or run
# the workflow by hand to plan main again. Replace OWNER, and add the steps that sign in to your cloud.
name: Terraform
on:
  pull_request: { branches: [main], paths: [infra/**] }
  push: { branches: [main], paths: [infra/**] }
  workflow_dispatch:
    inputs:
      plan-run: { description: The ID of the run whose plan to apply. Leave it empty to plan. }
      unlock: { description: The ID of a state lock whose run is dead. }
      assume-absent: { description: An address that a lost run may have created and did not. }
permissions: { actions: read, checks: write, contents: read, pull-requests: write }
# Enterprise Server has neither `queue` nor `plan-store: artifact`: see docs/reviewed-plans.md.
concurrency: { group: 'terraform-infra${{ github.event.number }}', queue: max }
jobs:
  terraform:
    # A fork gets no secrets, and a run by hand is only for main.
    if: github.ref == 'refs/heads/main' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: jdx/mise-action@v4 # Installs the Terraform that mise.toml or .tool-versions names.
      - uses: OWNER/tf-recover@v1
        id: terraform
        with:
          command: ${{ (github.event_name == 'push' || inputs.plan-run) && 'apply' || 'plan' }}
          working-directory: infra
          plan-args: ${{ github.event.number && '-lock=false' || '' }}
          plan-store: artifact
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          plan-run: ${{ inputs.plan-run }}
          stale-plan: resume
          unlock: ${{ inputs.unlock }}
          assume-absent: ${{ inputs.assume-absent }}
          comment: always
      # A re-run finds this state in the journal. This encrypted copy outlasts the cache.
      - uses: actions/upload-artifact@v6
        if: always() && steps.terraform.outputs.unsaved-state != ''
        with:
          name: unsaved-state-${{ github.run_attempt }}
          path: ${{ steps.terraform.outputs.unsaved-state }}
