"""Renderers of projections. They lay figures out, and compute none."""
