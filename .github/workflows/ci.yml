name: CI

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    name: Lint, types, dist and generated files
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run check:generated
      - run: npm run check:dist

  test:
    name: Tests on Node ${{ matrix.node }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - uses: actions/cache@v5
        with:
          path: ~/.cache/tf-recover-lab
          key: lab-${{ runner.os }}-${{ hashFiles('test/lab/tools.js', 'test/lab/install.js') }}
      - run: npm ci
      - run: npm run jest

  action:
    name: The action, from a bare checkout
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: hashicorp/setup-terraform@v4
      - id: apply
        uses: ./
        with:
          command: apply
          working-directory: test/fixtures/self-check
          check-run: never
      - name: Check that it recovered
        env:
          OUTCOME: ${{ steps.apply.outputs.outcome }}
          GREETING: ${{ fromJSON(steps.apply.outputs.outputs).greeting }}
        run: test "$OUTCOME $GREETING" = 'recovered hello'
