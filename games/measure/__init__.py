"""Benchmarks and fault tests. They start their own servers, on loopback and on scratch data, and stop by themselves."""
