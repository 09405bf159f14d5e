"""What the host says and listens for. All of its words are in `wording/`."""
