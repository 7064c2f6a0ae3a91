"""The kernel: registry, scenario, world, effects, random draws, tick loop and event log."""
