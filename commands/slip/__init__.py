"""A battle's slip as commands: a whole one, or a half that is joined to what is recorded."""
