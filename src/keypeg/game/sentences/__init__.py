"""What the game says to its players, the same on the page and in the terminal."""
