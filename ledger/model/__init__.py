"""The game's aggregates and the facts that change them."""
