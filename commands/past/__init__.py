"""Changing the past: where a late entry goes, and deciding later entries again."""
