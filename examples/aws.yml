# plan-and-apply.yml for AWS, with OIDC. The configuration needs an empty `backend "s3" {}` block.
# Replace OWNER, and set the secret PLAN_PASSPHRASE and these variables:
#
# - AWS_PLAN_ROLE: the ARN of a read-only role that trusts this repository's pull requests.
# - AWS_APPLY_ROLE: the ARN of a role that trusts only main, with a maximum session of 3 hours or more.
# - STATE_BUCKET: the name of the bucket.
name: AWS
on:
  pull_request: { branches: [main], paths: [infra/**] }
  push: { branches: [main], paths: [infra/**] }
  workflow_dispatch:
    inputs:
      plan-run: { description: The ID of the run whose plan to apply. Leave it empty to plan. }
permissions: { actions: read, checks: write, contents: read, id-token: write, pull-requests: write }
# Enterprise Server has neither `queue` nor `plan-store: artifact`: see docs/reviewed-plans.md.
concurrency: { group: 'aws-infra${{ github.event.number }}', queue: max }
jobs:
  terraform:
    # A fork gets no secrets, and a run by hand is only for main.
    if: github.ref == 'refs/heads/main' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: jdx/mise-action@v4
      # Post steps run in reverse, so a cancelled tf-recover saves state before this clears the credentials.
      - uses: aws-actions/configure-aws-credentials@v6
        with:
          aws-region: us-east-1
          role-to-assume: ${{ github.event.number && vars.AWS_PLAN_ROLE || vars.AWS_APPLY_ROLE }}
          role-duration-seconds: ${{ github.event.number && 3600 || 10800 }}
      - uses: OWNER/tf-recover@v1
        with:
          command: ${{ (github.event_name == 'push' || inputs.plan-run) && 'apply' || 'plan' }}
          working-directory: infra
          backend-config: |
            bucket=${{ vars.STATE_BUCKET }}
            key=infra.tfstate
            use_lockfile=true
          # A read-only role cannot write the lock file.
          plan-args: ${{ github.event.number && '-lock=false' || '' }}
          plan-store: artifact
          plan-passphrase: ${{ secrets.PLAN_PASSPHRASE }}
          plan-run: ${{ inputs.plan-run }}
          stale-plan: resume
          predict: all
          adopt: aws_cloudwatch_log_group.cluster
          # A cluster or a database can need this long after the provider has given up on it.
          recovery-timeout: 45m
          # Stops while the session, which is not renewed, can still write state.
          timeout: 2h30m
          comment: always
