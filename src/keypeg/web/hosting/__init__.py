"""What a request passes on its way to a route: who may ask, how often, and how it is refused."""
