"""What a course is made of: its manifest, checks, inputs, references and recordings."""
