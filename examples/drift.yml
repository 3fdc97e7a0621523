# Fails each weekday morning on which the infrastructure differs from the configuration.
#
# Replace OWNER with the account that holds your copy of tf-recover, and add the steps that sign in
# to your cloud and state backend.
name: Drift

on:
  schedule:
    - cron: '17 6 * * 1-5'
  workflow_dispatch:

permissions:
  contents: read
  issues: write

jobs:
  drift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v4
      - id: plan
        uses: OWNER/tf-recover@v1
        with:
          command: plan
          working-directory: infra
          fail-on-changes: true
          plan-detail: addresses
      - name: Open an issue
        # A plan that failed for another reason has no changes.
        if: failure() && steps.plan.outputs.changes == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
          SUMMARY: ${{ steps.plan.outputs.summary-file }}
        run: |
          if [ -z "$(gh issue list --search 'Drift in infra in:title' --json number --jq '.[]')" ]; then
            gh issue create --title 'Drift in infra' --body-file "$SUMMARY"
          fi
