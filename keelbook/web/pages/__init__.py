"""A module a screen. They call the public API, and hold no rule."""
