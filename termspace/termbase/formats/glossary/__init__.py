"""A glossary for a client to read and to print: `layout` arranges it, and `page` and `word` write it."""
