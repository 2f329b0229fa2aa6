name: redcase

on: [push, pull_request]

permissions:
  contents: read

jobs:
  prove:
    runs-on: ubuntu-24.04
    steps:
      - name: Check that redcase's source is named
        if: vars.REDCASE_REPOSITORY == ''
        run: |
          echo "::error::Set the repository variable REDCASE_REPOSITORY to the OWNER/NAME of redcase's source. REDCASE_REF pins a version."
          exit 1
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.REDCASE_REPOSITORY }}
          ref: ${{ vars.REDCASE_REF }}
          path: .redcase
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: .redcase/go.mod
          cache-dependency-path: .redcase/go.sum
      - run: go install -C .redcase ./cmd/redcase
      - name: Allow the user namespaces that the sandbox is made of
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: redcase fetch
      - run: redcase fmt --check
      - run: redcase lint --format github
      - run: redcase validate
