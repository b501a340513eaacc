"""The browser edition: the same pages, answered by Python inside the reader's own browser."""
