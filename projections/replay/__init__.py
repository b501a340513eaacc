"""The machinery under every view: from stored events to the campaign at a point."""
