"""A way to a registry on loopback that breaks. Usage: cut.py PORT REGISTRY_PORT BYTES

Each connection is dropped once that many bytes have passed in one direction.
"""

import asyncio
import sys

port, registry_port, limit = map(int, sys.argv[1:])


async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    left = limit
    while left > 0 and (data := await source.read(left)):
        left -= len(data)
        sink.write(data)
        await sink.drain()


async def serve(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
    from_registry, to_registry = await asyncio.open_connection("127.0.0.1", registry_port)
    directions = [
        asyncio.create_task(carry(from_client, to_registry)),
        asyncio.create_task(carry(from_registry, to_client)),
    ]
    await asyncio.wait(directions, return_when=asyncio.FIRST_COMPLETED)
    to_client.close()
    to_registry.close()


async def main() -> None:
    server = await asyncio.start_server(serve, "127.0.0.1", port)
    await server.serve_forever()


asyncio.run(main())
