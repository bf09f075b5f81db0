"""An answer in, a verdict out."""
