"""What is settled before the first move: the mode, the level, the terms and the dealt code."""
