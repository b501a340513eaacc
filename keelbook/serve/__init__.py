"""Serving the pages: sockets, threads and limits. The pages themselves know nothing of this."""
