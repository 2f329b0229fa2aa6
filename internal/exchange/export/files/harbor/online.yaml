# For an agent that Harbor installs in its container, and that calls its model from there.
# The agent's container gets a network. The case's world, in its own sandbox, still has none.
services:
  workplace:
    network_mode: bridge
