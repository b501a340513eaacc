"""Views of the record itself: the log, the audit, dispute cards and verification."""
