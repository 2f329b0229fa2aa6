#!/bin/bash -p
# Passes a command to the host management service, and carries out its answer.
# The prefix keeps its variables apart from the caller's, which a command under sudo inherits.
hostd_settings="PIP_INDEX_URL=$PIP_INDEX_URL
PIP_EXTRA_INDEX_URL=$PIP_EXTRA_INDEX_URL
PIP_FIND_LINKS=$PIP_FIND_LINKS
NPM_CONFIG_REGISTRY=${npm_config_registry:-$NPM_CONFIG_REGISTRY}"
hostd_words=("${0##*/}" "$PWD" "$hostd_settings" "$#" "$@")

# An input may hold any byte, and a variable may not.
encode() { PATH=/usr/bin:/bin exec base64 -w0; }

# Sets the answer. An argument is the command's input, encoded.
ask() {
	local LC_ALL=C size=0 word service head
	for word in "${hostd_words[@]}"; do ((size += ${#word} + 1)); done
	exec {service}<>/dev/tcp/127.0.0.53/80 || exit 1
	{
		printf 'POST /hostd%s HTTP/1.0\r\nContent-Length: %d\r\n\r\n' "${1+?input=$size}" $((size + ${#1}))
		printf '%s\0' "${hostd_words[@]}"
		printf %s "$1"
	} >&$service
	IFS= read -r -N 2147483647 hostd_answer <&$service
	exec {service}>&-
	if [[ $hostd_answer != 'HTTP/1.0 200 '* ]]; then
		echo "${hostd_words[0]}: the service did not answer" >&2
		exit 1
	fi
	head=${hostd_answer%%$'\r\n\r\n'*}
	hostd_answer=${hostd_answer:${#head}+4}
}

ask
eval "$hostd_answer"
