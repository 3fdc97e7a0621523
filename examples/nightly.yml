# Runs Terratest suites every night. Flakes are recovered in place, each suite keeps a history in the
# Actions cache, and a last job ranks the flakes of all of them. See docs/nightly.md.
#
# Replace OWNER with the account that holds your copy of tf-recover, and add the steps that sign in
# to your cloud.
name: Nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

# Two runs at once would start from the same history, and one's line would be lost.
concurrency:
  group: nightly
  # Without this, a run that is waiting is cancelled by the next. Remove it on
  # GitHub Enterprise Server, which does not have this key.
  queue: max

jobs:
  suite:
    runs-on: ubuntu-latest
    timeout-minutes: 300
    strategy:
      fail-fast: false
      matrix:
        suite: [network, cluster-addons]
    env:
      HISTORY: flake-history/${{ matrix.suite }}.jsonl
      # A cache entry cannot be changed, so each run saves a new one and restores the newest.
      CACHE_KEY: flake-history/${{ matrix.suite }}/${{ github.run_id }}-${{ github.run_attempt }}
      # Without one, state is in clear, and must not be uploaded.
      HAS_PASSPHRASE: ${{ secrets.STATE_PASSPHRASE != '' }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: test/go.mod
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false

      - name: Restore the history
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.HISTORY }}
          key: ${{ env.CACHE_KEY }}
          restore-keys: flake-history/${{ matrix.suite }}/

      - uses: OWNER/tf-recover@v1
        id: tests
        with:
          command: run
          working-directory: test/${{ matrix.suite }}
          # A rerun takes only the tests that failed.
          run: go test -v -count=1 -timeout 0 -run "^(${TF_RECOVER_FAILED_TESTS:-.*})$" ./...
          # Shorter than the job's limit, so that there is time to clean up and to save the history.
          timeout: 4h
          # Destroys what a test has left, as when it panics or times out.
          cleanup: true
          state-passphrase: ${{ secrets.STATE_PASSPHRASE }}
          label: ${{ matrix.suite }}
          history-file: ${{ env.HISTORY }}

      - name: Keep the state of what could not be destroyed
        if: always() && steps.tests.outputs.unsaved-state && env.HAS_PASSPHRASE == 'true'
        uses: actions/upload-artifact@v6
        with:
          name: left-state-${{ matrix.suite }}
          path: ${{ steps.tests.outputs.unsaved-state }}
          overwrite: true
      - name: Save the history, on failure too
        if: always()
        uses: actions/cache/save@v5
        with:
          path: ${{ env.HISTORY }}
          key: ${{ env.CACHE_KEY }}
      - name: Hand it to the report
        if: always()
        uses: actions/upload-artifact@v6
        with:
          name: flake-history-${{ matrix.suite }}
          path: ${{ env.HISTORY }}
          overwrite: true

  report:
    needs: suite
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          repository: OWNER/tf-recover
          ref: v1
          path: tf-recover
          # The job's own token reads no other private repository. For a private copy, set this
          # secret to a token that can read its contents.
          token: ${{ secrets.TF_RECOVER_READ_TOKEN || github.token }}
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: flake-history-*
          path: flake-history
          merge-multiple: true
      - name: Rank the flakes of all suites
        run: node tf-recover/dist/cli.js history flake-history/*.jsonl >> "$GITHUB_STEP_SUMMARY"
