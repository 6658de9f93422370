"""Ho-Kashyap: let a post grow where the plane has passed it, and fit again."""
