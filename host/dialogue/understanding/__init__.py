"""What was heard, at one moment of the party, becomes a move, a question or nothing."""
