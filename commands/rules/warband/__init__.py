"""Founding a warband, and keeping its roster, purse and Luck."""
