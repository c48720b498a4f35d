"""The ladder: knockouts against bots, for one person, each harder than the last."""
