"""Commands that answer questions about cards."""
