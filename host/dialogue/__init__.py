"""The host: it tells what happens, understands what is said, and holds the conversation."""
