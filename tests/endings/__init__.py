"""The program that computes the expert bot's two-handed strategy."""
