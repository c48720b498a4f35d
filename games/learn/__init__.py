"""Learning the game: a guided game of set hands, the ranking card, and the quiz."""
