#!/bin/sh
# Passes a command to the host management service, and carries out its answer.
words() { printf '%s\0' "${0##*/}" "$PWD" "$#" "$@"; }
ask() { PATH=/usr/bin:/bin curl -q -sSf --noproxy '*' -H Expect: --data-binary @- "http://127.0.0.53/hostd$1"; }
answer=$(words "$@" | ask) || exit 1
eval "$answer"
