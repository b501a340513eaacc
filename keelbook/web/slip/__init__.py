"""The post-battle slip as a form."""
