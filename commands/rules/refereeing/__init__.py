"""The referee's commands: turns, the book, rulings, disputes and corrections."""
