"""The AI: how each level guesses, and how many guesses it can need."""
