"""Words for people: the two languages, and names and days as they are typed."""
