"""What the offline page and `linclass explore` share: pictures as paths, arithmetic as text, and the controls."""
