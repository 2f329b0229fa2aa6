#!/bin/bash -p
# Sends a command's words to the host management service, and prints its answer.
# With a query as the first argument, the standard input follows them.
query=$1
shift
size=0
for word; do ((size += ${#word} + 1)); done
exec 3<>/dev/tcp/127.0.0.53/80 || exit
if [[ $query ]]; then
	# The input may hold any byte, and its length has to be known first.
	input=$(PATH=/usr/bin:/bin base64 -w0)
	padding=${input: -2}
	padding=${padding//[^=]/}
	((size += ${#input} * 3 / 4 - ${#padding}))
fi
{
	printf 'POST /hostd%s HTTP/1.0\r\nContent-Length: %d\r\n\r\n' "$query" "$size"
	printf '%s\0' "$@"
	[[ -z $input ]] || printf %s "$input" | PATH=/usr/bin:/bin base64 -d
} >&3
IFS= read -r -N 2147483647 reply <&3
if [[ $reply != 'HTTP/1.0 200 '* ]]; then
	echo "$1: the service did not answer" >&2
	exit 1
fi
head=${reply%%$'\r\n\r\n'*}
printf %s "${reply:${#head}+4}"
