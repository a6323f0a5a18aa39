"""Mutation testing of the trusted core: `python -m tests.mutation`. See docs/mutation.md."""
