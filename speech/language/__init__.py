"""Words: splitting, numbers, pronunciation and sentence embeddings."""
