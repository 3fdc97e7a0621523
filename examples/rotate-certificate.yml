# Rebuilds resources on demand. Replacing an IBM Cloud ALB certificate often fails with E0025,
# because the old secret outlives its deletion; tf-recover waits until it is gone.
#
# Replace OWNER with the account that holds your copy of tf-recover, and add the steps that sign in
# to your cloud and state backend.
name: Rotate a certificate

on:
  workflow_dispatch:
    inputs:
      address:
        description: The resource to rebuild
        required: true
        default: ibm_container_alb_cert.ingress

permissions:
  contents: read

jobs:
  rotate:
    runs-on: ubuntu-latest
    concurrency:
      group: terraform-infra
      # Without this, a run that is waiting is cancelled by the next. Remove it on
      # GitHub Enterprise Server, which does not have this key.
      queue: max
    steps:
      - uses: actions/checkout@v6
      - uses: jdx/mise-action@v4
      - uses: OWNER/tf-recover@v1
        env:
          IC_API_KEY: ${{ secrets.IBM_CLOUD_API_KEY }}
        with:
          command: apply
          working-directory: infra
          replace: ${{ inputs.address }}
          # Leaves other pending changes out, except to what this resource depends on.
          targets: ${{ inputs.address }}
          recovery-timeout: 15m
