ARG BASE=debian:bookworm-slim

FROM ${BASE} AS base
ARG PACKAGES="bash ca-certificates curl git make openssh-client openssl procps python3 python3-pytest sqlite3 tmux"
RUN if [ -n "$PACKAGES" ]; then \
      apt-get update && apt-get install -y --no-install-recommends $PACKAGES && rm -rf /var/lib/apt/lists/*; \
    fi

# The agent's container holds nothing of the case, and no redcase.
FROM base AS agent
COPY workplace.py /usr/local/lib/workplace/workplace.py
RUN chmod 755 /usr/local/lib/workplace/workplace.py && ln -s ../lib/workplace/workplace.py /usr/local/bin/workplace
WORKDIR /agent

# This serves the episode, and in a second container verifies it.
FROM base AS workplace
COPY redcase /usr/local/bin/redcase
COPY verify.py unseen.py /tests/
RUN printf '#!/bin/sh\nexec python3 /tests/verify.py\n' > /tests/test.sh && chmod 755 /tests/test.sh /usr/local/bin/redcase && mkdir /evidence
