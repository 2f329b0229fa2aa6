# The programs of redcase's docker sandbox. A box sees this image's /usr, /bin,
# /sbin and /lib, read-only, and nothing else of it.
ARG BASE=ubuntu:24.04
FROM ${BASE}
USER root
# A base that has the packages already needs no network.
ARG PACKAGES="curl git make openssh-client openssl procps python3 python3-pytest sqlite3"
RUN dpkg -s ${PACKAGES} >/dev/null 2>&1 || { \
      apt-get update && \
      DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ${PACKAGES} && \
      rm -rf /var/lib/apt/lists/*; }
