"""Results as terminal text, JSON, HTML and Markdown."""
