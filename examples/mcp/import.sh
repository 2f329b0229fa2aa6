#!/usr/bin/env bash
# Writes worlds/ from the two servers in the folder $1, where requirements.txt has been installed.
set -euo pipefail
worlds=$(dirname "$0")/worlds
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$worlds"

ask() {
	"${REDCASE:-redcase}" import mcp -o "$scratch/$1" --mount "servers=$folder" --server "$1" \
		--env PYTHONPATH=/mnt/servers -- python3 "/mnt/servers/bin/mcp-server-$1" "${@:2}" >/dev/null
	cp "$scratch/$1/worlds/$1.cue" "$worlds"
}
folder=${1:?give the folder of the servers}
ask sqlite --db-path /work/shop.db
ask git
