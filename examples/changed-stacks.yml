# Plans each stack under stacks/ that a pull request changes, or all of them if it changes modules/.
#
# Replace OWNER with the account that holds your copy of tf-recover, and add the steps that sign in
# to your cloud and state backend.
name: Changed stacks

on: pull_request

permissions:
  contents: read

jobs:
  find:
    runs-on: ubuntu-latest
    outputs:
      stacks: ${{ steps.find.outputs.stacks }}
    steps:
      - uses: actions/checkout@v6
        with:
          # The merge commit, and the base as its first parent.
          fetch-depth: 2
      - id: find
        run: |
          stacks=()
          for stack in stacks/*/; do
            git diff --quiet HEAD^ HEAD -- "$stack" modules/ || stacks+=("${stack%/}")
          done
          echo "stacks=$(jq -cn '$ARGS.positional' --args "${stacks[@]}")" >> "$GITHUB_OUTPUT"

  plan:
    needs: find
    # An empty matrix is an error.
    if: needs.find.outputs.stacks != '[]'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      checks: write
      pull-requests: write
    strategy:
      fail-fast: false
      matrix:
        stack: ${{ fromJSON(needs.find.outputs.stacks) }}
    steps:
      - uses: actions/checkout@v6
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_version: 1.15.5
      - name: Make the provider cache
        run: |
          mkdir -p "$RUNNER_TEMP/providers"
          echo "TF_PLUGIN_CACHE_DIR=$RUNNER_TEMP/providers" >> "$GITHUB_ENV"
      # Terraform uses a cached provider only if the stack's committed lock file has its checksum.
      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/providers
          key: providers-${{ runner.os }}-${{ hashFiles(format('{0}/.terraform.lock.hcl', matrix.stack)) }}
      - uses: OWNER/tf-recover@v1
        with:
          command: plan
          working-directory: ${{ matrix.stack }}
          plan-args: -lock=false
          comment: always
