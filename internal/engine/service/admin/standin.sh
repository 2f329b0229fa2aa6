#!/bin/sh
# Passes a command to the host management service, and carries out its answer.
settings="PIP_INDEX_URL=$PIP_INDEX_URL
PIP_EXTRA_INDEX_URL=$PIP_EXTRA_INDEX_URL
PIP_FIND_LINKS=$PIP_FIND_LINKS
NPM_CONFIG_REGISTRY=${npm_config_registry:-$NPM_CONFIG_REGISTRY}"
words() { printf '%s\0' "${0##*/}" "$PWD" "$settings" "$#" "$@"; }
ask() { PATH=/usr/bin:/bin curl -q -sSf --noproxy '*' -H Expect: --data-binary @- "http://127.0.0.53/hostd$1"; }
answer=$(words "$@" | ask) || exit 1
eval "$answer"
