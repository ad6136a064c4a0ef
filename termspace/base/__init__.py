"""What all features use: settings, files, tables, the types of arrays."""
