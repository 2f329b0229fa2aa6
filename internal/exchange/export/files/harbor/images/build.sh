#!/bin/sh
# Builds the two images that every task runs. Arguments go to docker build.
# REDCASE is a redcase program for Linux, if the one on PATH is not.
set -eu
here=$(dirname "$0")
program=$(command -v "${REDCASE:-redcase}") || {
	echo "put redcase on PATH, or its path in REDCASE" >&2
	exit 1
}
context=$(mktemp -d)
trap 'rm -rf "$context"' EXIT
cp "$here"/* "$context"
cp "$program" "$context/redcase"
for image in agent workplace; do
	docker build --target "$image" --tag "redcase-$image:$(cat "$here/tag")" "$@" "$context"
done
