"""Tools that drive the dualchess binary from outside."""
