"""The programs that `forkpoint up` and the tests start, watch and stop. Nothing here needs Django."""
