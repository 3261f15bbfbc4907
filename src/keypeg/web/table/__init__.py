"""The routes for playing, against people and against the AI."""
