"""Trying the operator's STUN and TURN servers, for `doctor`."""

import asyncio
import socket

from aioice import stun, turn

from canasta_site.environment import IceServer

from .ice import credential

PATIENCE = 5


def ask_address(server: IceServer) -> None:
    """Raises OSError or ValueError."""
    request = stun.Message(stun.Method.BINDING, stun.Class.REQUEST)
    family, kind, _, _, address = socket.getaddrinfo(server.host, server.port, type=socket.SOCK_DGRAM)[0]
    with socket.socket(family, kind) as line:
        line.settimeout(PATIENCE)
        line.connect(address)
        line.send(bytes(request))
        if stun.parse_message(line.recv(2048)).message_class != stun.Class.RESPONSE:
            raise ValueError("it refused the request")


async def _allocate(server: IceServer) -> None:
    closed = asyncio.Event()

    class Relayed(asyncio.DatagramProtocol):
        def connection_lost(self, exc: Exception | None) -> None:
            closed.set()

    async with asyncio.timeout(PATIENCE):
        relay, _ = await turn.create_turn_endpoint(
            Relayed,
            (server.host, server.port),
            *credential("doctor"),
            ssl=server.tls or None,
            transport=server.transport,
        )
        relay.close()
        await closed.wait()


def ask_relay(server: IceServer) -> None:
    """Raises OSError or ValueError."""
    try:
        asyncio.run(_allocate(server))
    except stun.TransactionError as error:
        raise ValueError(str(error)) from None
