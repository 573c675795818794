"""How the book shows things: its look, its shared plots, its tables and its numbers."""
