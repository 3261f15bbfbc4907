"""A game in play: its seats, its moves, and what each seat may see. Nothing here is saved."""
