# Plans on a pull request, and applies that same plan when it is merged.
#
# Replace OWNER with the account that holds your copy of tf-recover, and add the steps that sign in
# to your cloud and state backend.
name: Terraform

on:
  pull_request:
    branches: [main]
    types: [opened, synchronize, reopened, closed]
    paths: [infra/**]

env:
  ARTIFACT: plan-${{ github.event.pull_request.number }}-${{ github.event.pull_request.head.sha }}

jobs:
  plan:
    # A fork gets no secrets, so it could neither sign in nor encrypt its plan.
    if: github.event.action != 'closed' && !github.event.pull_request.head.repo.fork
    runs-on: ubuntu-latest
    permissions:
      contents: read
      checks: write
      pull-requests: write
    steps:
      - name: Require the passphrase
        # A misspelt secret is empty, and so is every Actions secret on Dependabot's pull requests.
        env:
          IS_SET: ${{ secrets.PLAN_PASSPHRASE != '' }}
        run: |
          if [ "$IS_SET" != true ]; then
            echo '::error::The secret PLAN_PASSPHRASE is empty, so the plan would be uploaded in clear.'
            exit 1
          fi
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_version: 1.15.5
      - uses: OWNER/tf-recover@v1
        with:
          command: plan
          working-directory: infra
          plan-file: reviewed.tfplan
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          comment: always
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.ARTIFACT }}
          path: reviewed.tfplan
          if-no-files-found: error
          overwrite: true

  apply:
    if: github.event.pull_request.merged
    runs-on: ubuntu-latest
    concurrency:
      group: terraform-infra
      # Without this, a run that is waiting is cancelled by the next.
      queue: max
    permissions:
      actions: read
      contents: read
      checks: write
      pull-requests: write
    steps:
      - name: Require the passphrase
        env:
          IS_SET: ${{ secrets.PLAN_PASSPHRASE != '' }}
        run: |
          if [ "$IS_SET" != true ]; then
            echo '::error::The secret PLAN_PASSPHRASE is empty, so the plan cannot be authenticated.'
            exit 1
          fi
      - uses: actions/checkout@v6
        with:
          # The plan was made from the pull request merged into main as it was then. This is the same
          # configuration unless main has changed it since, and then a recovery stops as stale-plan.
          # To rule that out, require branches to be up to date before merging.
          ref: ${{ github.event.pull_request.merge_commit_sha }}
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_version: 1.15.5
      - name: Download the reviewed plan
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          run=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=$ARTIFACT" \
            --jq '.artifacts | max_by(.id) | .workflow_run.id // empty')
          gh run download "${run:?No plan was saved for the merged commit}" --name "$ARTIFACT"
      - uses: OWNER/tf-recover@v1
        with:
          command: apply
          working-directory: infra
          plan-file: reviewed.tfplan
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          # A label of its own keeps the plan's comment as the record of what was reviewed.
          label: infra, applied
          comment: always
