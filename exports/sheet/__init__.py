"""A warband's sheet as text, as a spreadsheet and on paper."""
