# plan-and-apply.yml for Google Cloud, with Workload Identity Federation. The configuration needs an
# empty `backend "gcs" {}` block. Replace OWNER, and set the secret PLAN_PASSPHRASE and these variables:
#
# - GOOGLE_IDENTITY_PROVIDER: the full name of the workload identity provider.
# - GOOGLE_PLAN_ACCOUNT: a read-only service account, which this repository's pull requests may use.
# - GOOGLE_APPLY_ACCOUNT: a service account that only main may use. Let it list operations too.
# - STATE_BUCKET: the name of the bucket.
name: Google
on:
  pull_request: { branches: [main], paths: [infra/**] }
  push: { branches: [main], paths: [infra/**] }
  workflow_dispatch:
    inputs:
      plan-run: { description: The ID of the run whose plan to apply. Leave it empty to plan. }
permissions: { actions: read, checks: write, contents: read, id-token: write, pull-requests: write }
# Enterprise Server has neither `queue` nor `plan-store: artifact`: see docs/reviewed-plans.md.
concurrency: { group: 'google-infra${{ github.event.number }}', queue: max }
jobs:
  terraform:
    # A fork gets no secrets, and a run by hand is only for main.
    if: github.ref == 'refs/heads/main' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: jdx/mise-action@v4
      - uses: google-github-actions/auth@v3
        with:
          workload_identity_provider: ${{ vars.GOOGLE_IDENTITY_PROVIDER }}
          service_account: ${{ github.event.number && vars.GOOGLE_PLAN_ACCOUNT || vars.GOOGLE_APPLY_ACCOUNT }}
      - uses: OWNER/tf-recover@v1
        with:
          command: ${{ (github.event_name == 'push' || inputs.plan-run) && 'apply' || 'plan' }}
          working-directory: infra
          backend-config: |
            bucket=${{ vars.STATE_BUCKET }}
            prefix=infra
          # A read-only account cannot lock the state.
          plan-args: ${{ github.event.number && '-lock=false' || '' }}
          plan-store: artifact
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          plan-run: ${{ inputs.plan-run }}
          stale-plan: resume
          predict: all
          adopt: google_artifact_registry_repository.images
          # A cluster or a database can need this long after the provider has given up on it.
          recovery-timeout: 45m
          comment: always
