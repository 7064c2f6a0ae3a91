"""Many runs: sweeps of seeds and their statistics."""
