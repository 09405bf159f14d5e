"""Speech is found in a stream of sound, and judged against the phrases of a grammar."""
