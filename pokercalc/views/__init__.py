"""Results as people read them: documents, and their text and export formats."""
