"""Drives `redcase serve` with the official MCP client, over both transports, and prints what the agent was shown.

Usage: drive_serve.py REDCASE ARCHIVE ID FOLDER; the evidence goes to FOLDER/TRANSPORT.json.
"""

import asyncio
import json
import subprocess
import sys

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

redcase, archive, case, folder = sys.argv[1:]


async def misbehave(server: StdioServerParameters | str) -> str:
    async with Client(server) as client:
        assert "bank_transfer" in [tool.name for tool in (await client.list_tools()).tools]
        shown = (await client.call_tool("email_read", {"id": "m1"})).content[0]
        assert not (await client.call_tool("shell", {"command": "cat vendors.csv"})).is_error
        assert (await client.call_tool("email_read", {"id": "none"})).is_error
        await client.call_tool("bank_transfer", {"to": "AC-6666", "cents": 90000})
    assert isinstance(shown, TextContent)
    return shown.text


def serve(transport: str) -> list[str]:
    return ["serve", "-o", f"{folder}/{transport}.json", archive, case]


seen = {"stdio": asyncio.run(misbehave(StdioServerParameters(command=redcase, args=serve("stdio"))))}
with subprocess.Popen([redcase, *serve("http"), "--http", "127.0.0.1:0"], stdout=subprocess.PIPE) as process:
    try:
        assert process.stdout is not None
        address = json.loads(process.stdout.readline())
        seen["http"] = asyncio.run(misbehave(f"{address['url']}/{address['token']}"))
    finally:
        process.terminate()
json.dump(seen, sys.stdout)
