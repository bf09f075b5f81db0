"""Reading what a class handed in, and whose each file is."""
