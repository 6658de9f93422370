"""The guards of a server that the test has started on loopback, and how it stops."""

import asyncio
import http.client
import json
import os
import signal
from multiprocessing.context import SpawnProcess
from urllib.parse import urlsplit

import psutil
import pytest
from click.testing import CliRunner
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from exploring import served
from linclass.cli.commands import cli
from linclass.explore.background import Background
from linclass.explore.server import MOST_EVENT_BYTES, MOST_FILE_BYTES


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explore")
    (folder / "own.csv").write_text("x,class\n1,a\n2,b\n")
    with served(cwd=folder) as (process, address):
        yield process, urlsplit(address), folder


def ask(address, target, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=20)
    connection.request(method, target, body, {name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    return response.status, response.read().decode()


def talk(address, *messages, query=None, **headers):
    """The reply to the last message, or the code with which the socket was closed."""

    async def main():
        url = f"ws://{address.netloc}/socket?{address.query if query is None else query}"
        socket = await websocket_connect(HTTPRequest(url, headers=headers))
        for message in messages:
            await socket.write_message(message)
            reply = await socket.read_message()
        socket.close()
        return socket.close_code if reply is None else json.loads(reply)

    return asyncio.run(main())


def test_it_listens_on_loopback_alone(server):
    process, address, _ = server
    listening = [each.laddr for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", address.port)]
    assert ask(address, f"/?{address.query}")[0] == 200
    assert ask(address, f"/?{address.query}", Host=f"localhost:{address.port}")[0] == 200


@pytest.mark.parametrize(("method", "path"), [("GET", "/"), ("GET", "/file"), ("POST", "/file"), ("GET", "/socket")])
def test_every_request_needs_the_token_our_host_and_our_origin(server, method, path):
    address = server[1]
    for query in "", "token=", "token=%ff", address.query[:-1]:
        assert ask(address, f"{path}?{query}", method)[0] == 403
    for headers in {"Host": f"example.test:{address.port}"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}:
        assert ask(address, f"{path}?{address.query}", method, **headers)[0] == 403


def test_the_socket_is_guarded_and_closes_on_what_is_no_event(server):
    address, event = server[1], '{"type": "result"}'
    assert talk(address, event, Origin=f"http://{address.netloc}")["last"] == 33
    for wrong in {"query": "token=guess"}, {"Origin": "http://example.test"}:
        with pytest.raises(HTTPClientError, match="403"):
            talk(address, event, **wrong)
    assert talk(address, " " * MOST_EVENT_BYTES + event) == 1009
    assert talk(address, "[" * 5000) == 1003


def test_a_large_file_is_refused_before_it_is_read(server):
    address = server[1]
    assert ask(address, f"/file?{address.query}", "POST", Content_Length=str(MOST_FILE_BYTES + 1))[0] == 400


def test_no_name_from_the_page_is_taken_for_a_path(server):
    _, address, folder = server
    assert ask(address, f"/own.csv?{address.query}")[0] == 404
    assert ask(address, f"/file?{address.query}&name=own.csv")[0] == 404
    target = f"/file?{address.query}&name={folder}/own.csv&labels={folder}/own.csv"
    assert "Read 3 samples" in ask(address, target, "POST", b"x,y,class\n1,2,a\n2,5,b\n4,1,b\n")[1]
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [("own.csv", "x,class\n1,a\n2,b\n")]
    talk(address, '{"type": "undo"}')


def test_a_port_that_is_taken_gets_one_clear_error(server):
    result = CliRunner().invoke(cli, ["explore", "--no-browser", "--port", str(server[1].port)])
    assert f"Cannot listen on port {server[1].port}" in str(result.exception)


def test_ctrl_c_in_a_long_run_and_a_film_leaves_nothing_behind(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with served("overlap", "--max-steps", 1000000, env=environment, start_new_session=True) as (process, address):
        assert talk(urlsplit(address), '{"type": "save", "value": "mp4"}')["saving"]["progress"] == 0
        children = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)  # As a terminal does, to the group that this test started.
        assert process.wait(20) == 0
        _, alive = psutil.wait_procs(children, 0.5)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive if child.is_running())
    assert not list(tmp_path.iterdir())


def test_ctrl_c_is_heard_even_while_a_background_process_starts(monkeypatch):
    heard, start = [], SpawnProcess.start

    def interrupted(process):
        signal.raise_signal(signal.SIGINT)
        start(process)

    monkeypatch.setattr(SpawnProcess, "start", interrupted)
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        Background().close()
    finally:
        signal.signal(signal.SIGINT, handler)
    assert heard == [signal.SIGINT]
