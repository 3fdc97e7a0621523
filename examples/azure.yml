# plan-and-apply.yml for Azure, with OIDC. The configuration needs an empty `backend "azurerm" {}` block.
# Replace OWNER, and set the secret PLAN_PASSPHRASE and these variables:
#
# - AZURE_TENANT_ID and AZURE_SUBSCRIPTION_ID.
# - AZURE_PLAN_CLIENT_ID: a read-only identity, federated with this repository's pull requests.
# - AZURE_APPLY_CLIENT_ID: an identity that is federated only with main.
# - STATE_ACCOUNT: the name of the storage account, which has a container `tfstate`.
name: Azure
on:
  pull_request: { branches: [main], paths: [infra/**] }
  push: { branches: [main], paths: [infra/**] }
  workflow_dispatch:
    inputs:
      plan-run: { description: The ID of the run whose plan to apply. Leave it empty to plan. }
permissions: { actions: read, checks: write, contents: read, id-token: write, pull-requests: write }
# Enterprise Server has neither `queue` nor `plan-store: artifact`: see docs/reviewed-plans.md.
concurrency: { group: 'azure-infra${{ github.event.number }}', queue: max }
env:
  # The provider and the backend ask GitHub for tokens themselves, so no step signs in.
  ARM_USE_OIDC: true
  ARM_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
  ARM_SUBSCRIPTION_ID: ${{ vars.AZURE_SUBSCRIPTION_ID }}
  ARM_CLIENT_ID: ${{ github.event.number && vars.AZURE_PLAN_CLIENT_ID || vars.AZURE_APPLY_CLIENT_ID }}
  # A read-only identity cannot register resource providers.
  ARM_RESOURCE_PROVIDER_REGISTRATIONS: ${{ github.event.number && 'none' || '' }}
jobs:
  terraform:
    # A fork gets no secrets, and a run by hand is only for main.
    if: github.ref == 'refs/heads/main' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: jdx/mise-action@v4
      - uses: OWNER/tf-recover@v1
        with:
          command: ${{ (github.event_name == 'push' || inputs.plan-run) && 'apply' || 'plan' }}
          working-directory: infra
          backend-config: |
            storage_account_name=${{ vars.STATE_ACCOUNT }}
            container_name=tfstate
            key=infra.tfstate
            use_azuread_auth=true
          # A read-only identity cannot lease the state.
          plan-args: ${{ github.event.number && '-lock=false' || '' }}
          plan-store: artifact
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          plan-run: ${{ inputs.plan-run }}
          stale-plan: resume
          predict: all
          adopt: azurerm_role_assignment.pull_images
          # A cluster or a database can need this long after the provider has given up on it.
          recovery-timeout: 45m
          comment: always
