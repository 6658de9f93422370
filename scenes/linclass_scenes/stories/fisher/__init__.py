"""The story of Fisher's discriminant."""
