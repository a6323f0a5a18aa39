"""Results as text, JSON, HTML, LaTeX, SMT-LIB and Coq."""
