#!/bin/sh
# Passes a command to the host management service, and carries out its answer.
settings="PIP_INDEX_URL=$PIP_INDEX_URL
PIP_EXTRA_INDEX_URL=$PIP_EXTRA_INDEX_URL
PIP_FIND_LINKS=$PIP_FIND_LINKS
NPM_CONFIG_REGISTRY=${npm_config_registry:-$NPM_CONFIG_REGISTRY}"
ask() { LC_ALL=C exec /usr/local/lib/hostd/ask "$@"; }
answer=$(ask '' "${0##*/}" "$PWD" "$settings" "$#" "$@") || exit 1
eval "$answer"
