"""One matplotlib function becomes a widget in Jupyter, frames in the book, or a still."""
