"""The chronicle as a document, with its charts."""
