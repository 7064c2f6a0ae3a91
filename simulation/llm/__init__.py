"""Call sites, the gateway and its back ends."""
