"""Side-by-side timings. Run `python -m tests.benchmarks [TOPIC…]`; see docs/performance.md."""
