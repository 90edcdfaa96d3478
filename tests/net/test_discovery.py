import asyncio
import shutil
import subprocess
import sys

import pytest

from gridhouse.net.discovery import Announcer, Browser, FoundHost
from gridhouse.net.invitation import Address
from tests.net.visits import until

ONE_ROOM = (("ABC234", "gomoku"),)


def test_a_host_is_found_with_its_open_rooms_until_it_closes():
    browser = Browser(lambda: None)

    async def seen(condition):
        await asyncio.to_thread(until, lambda: condition(browser.hosts()))

    async def host():
        announcer = await Announcer.start("Al\x1b's", 7, True)
        found = FoundHost("Al's", Address("127.0.0.1", 7, True), ())
        await seen(lambda hosts: found in hosts)
        await announcer.update([("ABC234", "gomoku"), ("ABC235", "chess")])
        await seen(lambda hosts: found._replace(rooms=ONE_ROOM) in hosts)
        await announcer.update([])
        await seen(lambda hosts: found in hosts)
        await announcer.close()
        await seen(lambda hosts: all(one.address != found.address for one in hosts))

    try:
        asyncio.run(host())
    finally:
        browser.close()


def test_a_room_opened_at_once_stays_listed():
    async def host():
        announcer = await Announcer.start("Al", 8, False)
        await asyncio.sleep(0.02)  # so that the browser misses the first announcement
        browser = await asyncio.to_thread(Browser, lambda: None)
        found = FoundHost("Al", Address("127.0.0.1", 8, False), ONE_ROOM)
        try:
            await announcer.update(ONE_ROOM)
            await asyncio.to_thread(until, lambda: found in browser.hosts())
            await asyncio.sleep(0.5)  # any late repeat of the first announcement has come by then
            assert found in browser.hosts()
        finally:
            await announcer.close()
            await asyncio.to_thread(browser.close)

    asyncio.run(host())


# Both namespaces are new and joined only to each other, so every interface may be used.
_TWO_MACHINES = """
set -e
unset GRIDHOUSE_INTERFACE
unshare -n sh -c '
  until ip link set far up 2>/dev/null; do sleep 0.05; done
  ip link set lo up; ip address add 10.9.0.2/24 dev far
  exec "$0" -m gridhouse serve --host all --announce --name Far' "$0" >&2 &
trap "kill $!" EXIT
while [ "$(readlink /proc/$!/ns/net)" = "$(readlink /proc/$$/ns/net)" ]; do sleep 0.05; done
ip link add near type veth peer name far netns $!
ip link set lo up; ip link set near up; ip address add 10.9.0.1/24 dev near
timeout 60 "$0" -c "$1"
"""
_GUEST = """
import os, pathlib, threading
from gridhouse.net.client import Client
from gridhouse.net.discovery import Browser
from gridhouse.net.room_state import Terms
found, entered = threading.Event(), threading.Event()
browser = Browser(found.set)
found.wait()
host, home = browser.hosts()[0], pathlib.Path(os.environ["GRIDHOUSE_HOME"])
client = Client(home, host.address, Terms("gomoku"), "", entered.set)
while not client.snapshot().room:
    entered.wait()
print(host.name, host.address.host, client.snapshot().link)
"""


def test_a_host_in_another_network_namespace_is_found_and_entered():
    isolated = ["unshare", "-Urn", "sh", "-c"]
    trial = [*isolated, "ip link add near type veth peer name far"]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("network namespaces cannot be made and joined here")
    command = [*isolated, _TWO_MACHINES, sys.executable, _GUEST]
    done = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert done.stdout == "Far 10.9.0.2 online\n", done.stderr
