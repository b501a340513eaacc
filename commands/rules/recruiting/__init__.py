"""New officers: candidates, ranks, hiring and starting skills."""
