"""Source problems, gadgets, their bounds and their factors."""
