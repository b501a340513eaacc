"""A folder of campaigns behind a proxy."""
