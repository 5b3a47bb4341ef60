"""Settings, routes, the ASGI application and the `canasta` command."""
