"""A party is the people at the table, the one loop that applies their moves, and the saved evening."""
