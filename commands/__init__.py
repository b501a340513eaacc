"""The rules, a module a topic, and the machinery that runs and restates commands."""
