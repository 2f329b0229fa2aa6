# shellcheck shell=bash
# A private Docker engine for checks, after .ci/install/docker:
#
#	. .ci/lib/docker.sh
#	trap stop_docker EXIT
#	start_docker [DOCKERD FLAG...]
#
# The engine has a network namespace of its own, so bridges work and nothing has a route out.
# It exports DOCKER_HOST, and REDCASE_BASE_IMAGE: a Debian with the packages of the default image.

start_docker() {
	# Not under $SCRATCH: the path of a socket must be short.
	docker_dir=$(mktemp -d /tmp/dockerd.XXXXXX)
	chmod 755 "$docker_dir"
	export DOCKER_HOST=unix://$docker_dir/socket REDCASE_BASE_IMAGE=redcase-ci-base:bookworm
	echo '{}' >"$docker_dir/daemon.json"
	# With a mount namespace too, none of its mounts can outlive it.
	unshare --net --mount sh -c 'ip link set lo up && exec "$@"' sh \
		/usr/sbin/dockerd --config-file "$docker_dir/daemon.json" --host "$DOCKER_HOST" --pidfile "$docker_dir/pid" \
		--data-root "$docker_dir/data" --exec-root "$docker_dir/exec" "$@" >"$docker_dir/log" 2>&1 &
	docker_pid=$!
	local deadline=$((SECONDS + 120))
	until docker version >/dev/null 2>&1; do
		if ((SECONDS > deadline)) || ! kill -0 "$docker_pid" 2>/dev/null; then
			cat "$docker_dir/log" >&2
			return 1
		fi
		sleep 0.2
	done
	docker import --change 'ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' --change 'CMD ["/bin/bash"]' \
		"$TOOLS/docker-base-3.tar" "$REDCASE_BASE_IMAGE" >/dev/null
}

stop_docker() {
	[ -n "${docker_pid:-}" ] || return 0
	kill "$docker_pid" 2>/dev/null || true
	wait "$docker_pid" || true
	rm -rf "$docker_dir"
	unset docker_pid DOCKER_HOST
}
