# shellcheck shell=bash
# Puts the examples in one Go workspace with redcase. As a dependency of each, it would be compiled and linted again.
# It leaves the folder of each module in $modules.
export GOWORK=$SCRATCH/go.work
modules=("$PWD"/go.mod "$PWD"/examples/*/go.mod)
modules=("${modules[@]%/go.mod}")
go work init "${modules[@]}"
