# Plans live/dev and live/prod on a pull request. A merge applies dev's plans, and then prod's once that is
# approved. If an apply fails, re-run it, or run the workflow by hand to plan main again. Replace OWNER,
# give the environment `prod` required reviewers, and add the steps that sign in to your cloud.
# Enterprise Server has neither `queue` nor `plan-store: artifact`: see docs/reviewed-plans.md.
name: Terragrunt
on:
  pull_request: { branches: [main] }
  push: { branches: [main] }
  workflow_dispatch:
    inputs:
      plan-run: { description: The ID of the run whose plans to apply. Leave it empty to plan. }
      since:
        { description: A commit that has deleted units still to destroy. Give it to both runs. }
      unlock: { description: The IDs of state locks whose run is dead. }
      assume-absent: { description: A UNIT:ADDRESS that a lost run may have created and did not. }
permissions: { actions: read, checks: write, contents: read, pull-requests: write }
jobs:
  dev:
    # A fork gets no secrets, and a run by hand is only for main.
    if: github.ref == 'refs/heads/main' || github.event.pull_request.head.repo.full_name == github.repository
    concurrency: { group: 'terragrunt-dev${{ github.event.number }}', queue: max }
    runs-on: ubuntu-latest
    steps: &steps
      - uses: actions/checkout@v6
        with: { fetch-depth: 0 }
      - uses: jdx/mise-action@v4 # Installs the Terragrunt and the engine that mise.toml names.
      - uses: OWNER/tf-recover@v1
        id: units
        with:
          tool: terragrunt
          command: ${{ (github.event_name == 'push' || inputs.plan-run) && 'apply' || 'plan' }}
          working-directory: live/${{ github.job }}
          # The first filter takes every unit, since Git cannot tell which ones a module's change reaches.
          # Keep it absolute: a relative path also matches the older commit's units, and plans to destroy them.
          # The second takes the units that only the older commit has, to destroy them.
          terragrunt-args: >-
            --parallelism 4 --filter-allow-destroy
            --filter '{${{ github.workspace }}/live/${{ github.job }}/**}'
            --filter '[${{ github.event_name == 'push' && github.event.before || inputs.since || 'HEAD~1' }}...HEAD] | ![HEAD...HEAD] | ./live/${{ github.job }}/**'
          plan-args: ${{ github.event.number && '-lock=false' || '' }}
          plan-store: artifact
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          plan-run: ${{ inputs.plan-run }}
          stale-plan: resume
          max-stages: 2 # A unit that was planned on mock outputs is planned again after its dependencies.
          unlock: ${{ inputs.unlock }}
          assume-absent: ${{ inputs.assume-absent }}
          comment: always
      # A re-run finds this state in the journal. These encrypted copies outlast the cache.
      - uses: actions/upload-artifact@v6
        if: always() && steps.units.outputs.unsaved-state != ''
        with:
          name: unsaved-state-${{ github.job }}-${{ github.run_attempt }}
          path: ${{ steps.units.outputs.unsaved-state }}
  prod:
    needs: dev
    environment: ${{ (github.event_name == 'push' || inputs.plan-run) && 'prod' || '' }}
    concurrency: { group: 'terragrunt-prod${{ github.event.number }}', queue: max }
    runs-on: ubuntu-latest
    steps: *steps
