"""This package serves the pages. It is handed a `Backend`, so it knows no rule."""
