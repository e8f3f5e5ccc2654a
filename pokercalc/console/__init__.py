"""The interactive console: prompt, colours, completion, history and the card table."""
