"""Builds the browser edition as static files: python -m tools.site -o FOLDER. It needs Node.js and npm."""
