"""Times a kernel through jupyter_client. Usage: kernels.py launch|cell hitung|ipykernel, kernels.py after FIRST SECOND, or
kernels.py gonb hitung|go TABLE"""
import contextlib
import importlib.metadata
import json
import shutil
import statistics
import subprocess
import sys
import time

import zmq
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

COMMANDS = {
    "hitung": ["hitung", "kernel"],
    "ipykernel": [sys.executable, "-m", "ipykernel_launcher", "-f"],
    "gonb": ["gonb", "--kernel"],
}


@contextlib.contextmanager
def launched(name):
    """Yields a client of a new kernel, and the seconds from its launch to its kernel_info reply."""
    if not shutil.which(COMMANDS[name][0]):
        sys.exit(f"{name} is not on PATH")
    manager = KernelManager()
    manager._kernel_spec = KernelSpec(argv=[*COMMANDS[name], "{connection_file}"], language=name)
    context = zmq.Context()
    context.setsockopt(zmq.RECONNECT_IVL, 1)  # by default, a client that came too early waits 100 to 200 ms
    began = time.perf_counter()
    manager.start_kernel(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    client = manager.client(context=context)
    try:
        client.kernel_info(reply=True, timeout=60)
        seconds = time.perf_counter() - began
        client.start_channels()
        client.wait_for_ready(60)
        yield client, seconds
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def round_trip(client, code):
    """Returns the seconds from sending a cell to having its outputs and its reply."""
    shell, iopub = (zmq.Socket.shadow(channel.socket.underlying) for channel in (client.shell_channel, client.iopub_channel))
    began = time.perf_counter()
    client.session.send(shell, "execute_request", {"code": code, "silent": False, "store_history": True, "user_expressions": {}, "allow_stdin": False})
    # Frames are read as they are: the client's own parsing takes longer than a quick kernel does.
    while not (b'"idle"' in (frames := iopub.recv_multipart())[-1] and b"execute_request" in frames[-3]):
        pass
    while b"execute_request" not in (frames := shell.recv_multipart())[-3]:
        pass
    seconds = time.perf_counter() - began
    if json.loads(frames[-1])["status"] != "ok":
        sys.exit(f"the cell {code!r} failed")
    return seconds


def launch(name):
    def once():
        with launched(name) as (_, seconds):
            return seconds
    return statistics.median(once() for _ in range(5))


def cell(name):
    with launched(name) as (client, _):
        return statistics.median(round_trip(client, f"1 + {i}") for i in range(300))


def after(first, second):
    with launched("hitung") as (client, _):
        round_trip(client, first)
        return round_trip(client, second)


def gonb(name, table):
    with launched("gonb") as (client, _):
        code = "%%\nfmt.Println(1 + NUMBER)"
        if name == "hitung":
            round_trip(client, "!hitung gonb")
            round_trip(client, f'%%\nhitung.Run(`tree = load("{table}") | j48(class);`)')
            code = "%%\nhitung.Run(`tree.leaves + NUMBER`)"
        return statistics.median(round_trip(client, code.replace("NUMBER", str(i))) for i in range(7))


version = importlib.metadata.version("ipykernel") if "ipykernel" in sys.argv else ""
print(json.dumps({"seconds": globals()[sys.argv[1]](*sys.argv[2:]), "version": version}))
