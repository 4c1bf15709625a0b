"""The public operations, each a short pipeline of the layers below."""
