import socket
from urllib.parse import urlsplit

import pytest
from support.kernel import started_kernel
from support.lessons import COURSE, set_out, succeed

START = "%%python\nimport paste_server\nprint(paste_server.start())"
POST = '!bin/post_file data/coast.csv --server "$PASTE_SERVER" && cat link.txt'
SHOW = "%%python\nimport paste_server\npaste_server.show('link.txt')"


@pytest.fixture
def folder(tmp_path):
    folder = set_out(COURSE.lesson("bash_to_dataflow"), tmp_path).parent
    succeed(folder, "viash", "ns", "build", "-f", "-t", "bin")
    return folder


def test_it_starts_once_gets_posts_past_any_proxy_and_ends_with_the_kernel(folder):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        names = ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY")
        variables = dict.fromkeys(names, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        with started_kernel(folder, **variables, no_proxy="", NO_PROXY="") as kernel:
            for too_early in (POST, SHOW):
                assert "The paste server is not running" in kernel.run(too_early).stdout
            address = kernel.run(START).stdout.strip()
            assert kernel.run(START).stdout.strip() == address
            link = kernel.run(POST).stdout.strip()
            assert link.startswith(f"{address}/")
            pasted = kernel.run(SHOW).stdout.strip()
            assert pasted == (folder / "data/coast.csv").read_text(encoding="utf-8").strip()
            refusal = kernel.run(
                POST.replace("$PASTE_SERVER", address.replace("127.0.0.1", "localhost"))
            ).stdout
            assert "only posts to this computer" in refusal
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()
    socket.create_server(("127.0.0.1", urlsplit(address).port)).close()  # its port is free again
