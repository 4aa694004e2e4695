"""Published releases: their environments, and searching them."""
