# plan-and-apply.yml for several stacks. The default label holds the directory and the variable files, so
# each job has its own plan, check run and comment. Replace OWNER, and add the steps that sign in.
# Enterprise Server has neither `queue` nor `plan-store: artifact`: see docs/reviewed-plans.md.
name: Stacks
on:
  pull_request: { branches: [main], paths: [stacks/**, modules/**] }
  push: { branches: [main], paths: [stacks/**, modules/**] }
  workflow_dispatch:
    inputs:
      plan-run: { description: The ID of the run whose plan to apply. Leave it empty to plan. }
permissions: { actions: read, checks: write, contents: read, pull-requests: write }
jobs:
  stack:
    # A fork gets no secrets, and a run by hand is only for main.
    if: github.ref == 'refs/heads/main' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    strategy:
      # One stack's failure must not interrupt another's apply.
      fail-fast: false
      matrix:
        stack: [network, cluster-addons]
        environment: [staging, production]
    concurrency:
      group: ${{ matrix.stack }}-${{ matrix.environment }}-${{ github.event.number }}
      queue: max
    steps:
      - uses: actions/checkout@v6
      - uses: jdx/mise-action@v4
      - uses: OWNER/tf-recover@v1
        with:
          command: ${{ (github.event_name == 'push' || inputs.plan-run) && 'apply' || 'plan' }}
          working-directory: stacks/${{ matrix.stack }}
          backend-config: ${{ matrix.environment }}.tfbackend
          var-files: ${{ matrix.environment }}.tfvars
          plan-args: ${{ github.event.number && '-lock=false' || '' }}
          plan-store: artifact
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          plan-run: ${{ inputs.plan-run }}
          stale-plan: resume
          comment: on-failure
