# Gives each pull request an environment of its own, and destroys it when the pull request is closed.
#
# Replace OWNER with the account that holds your copy of tf-recover, and add the steps that sign in
# to your cloud and state backend. Use terraform.workspace in the names of the stack's objects.
name: Preview

on:
  pull_request:
    types: [opened, synchronize, reopened]
  # GitHub starts no `pull_request` workflow for a pull request that has a merge conflict.
  pull_request_target:
    types: [closed]

# A run that is waiting gives way to the next, since only the latest push or close matters.
concurrency:
  group: preview-${{ github.event.number }}

jobs:
  preview:
    # Keep this condition: `pull_request_target` would give your credentials to a fork's code, or to
    # a provider version that Dependabot proposes.
    if: >-
      github.event.pull_request.head.repo.full_name == github.repository &&
      github.event.pull_request.user.login != 'dependabot[bot]'
    runs-on: ubuntu-latest
    permissions: { checks: write, contents: read, pull-requests: write }
    steps:
      - uses: actions/checkout@v6
        with:
          # The pull request's last commit, even once its branch is gone.
          ref: ${{ github.event.pull_request.head.sha }}
      - uses: jdx/mise-action@v4
      - uses: OWNER/tf-recover@v1
        with:
          command: ${{ github.event.action == 'closed' && 'destroy' || 'apply' }}
          working-directory: infra
          workspace: pr-${{ github.event.number }}
          manage-workspace: true
          comment: always
