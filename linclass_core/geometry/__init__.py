"""The geometry behind the pictures. A line or half-plane in 2-D is (c, u, v), meaning c + ux + vy ≥ 0."""
