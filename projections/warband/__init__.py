"""Views of one warband: its sheet, the reasons for its figures, and what it owes."""
