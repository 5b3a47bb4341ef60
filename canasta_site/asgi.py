import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canasta_site.settings")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from games.realtime import background  # noqa: E402
from games.realtime.same_origin import SameOrigin  # noqa: E402
from games.realtime.sockets import are_behind  # noqa: E402

from . import routing, static_files  # noqa: E402
from .lanes import Lanes  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": static_files.in_front_of(Lanes(pages, are_behind)),
        "websocket": SameOrigin(CookieMiddleware(URLRouter(routing.sockets))),
    }
)
background.start_with_daphne()
