"""The pages, and the Flask app that serves them. Knows no rule: it is handed a `Party`."""
