"""Wordings from a reviewer or an assistant, and those suggested to a reviewer."""
