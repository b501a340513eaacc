"""The campaign as a relational database."""
