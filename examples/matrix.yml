# Plans several stacks on a pull request, and applies each on main. The default label holds the
# directory and the variable files, so each job has its own check run and comment.
#
# Replace OWNER with the account that holds your copy of tf-recover, and add the steps that sign in
# to your cloud and state backend.
name: Stacks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  checks: write
  pull-requests: write

jobs:
  stack:
    runs-on: ubuntu-latest
    strategy:
      # One stack's failure must not interrupt another's apply.
      fail-fast: false
      matrix:
        stack: [network, cluster-addons]
        environment: [staging, production]
    concurrency:
      group: ${{ matrix.stack }}-${{ matrix.environment }}-${{ github.ref }}
      # Without this, a run that is waiting is cancelled by the next.
      queue: max
    steps:
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v4
      - uses: OWNER/tf-recover@v1
        with:
          command: ${{ github.event_name == 'push' && 'apply' || 'plan' }}
          working-directory: stacks/${{ matrix.stack }}
          backend-config: ${{ matrix.environment }}.tfbackend
          var-files: ${{ matrix.environment }}.tfvars
          comment: on-failure
