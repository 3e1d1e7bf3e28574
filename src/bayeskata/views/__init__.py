"""Results and derivations as text, Markdown, LaTeX and figures, in either language."""
