# shellcheck shell=bash
# Puts the examples in one Go workspace with redcase. As a dependency of each, it would be compiled and linted again.
export GOWORK=$SCRATCH/go.work
go work init "$PWD" "$PWD"/examples/{library,harness,defence}
