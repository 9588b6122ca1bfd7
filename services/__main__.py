"""`python -m services up` starts the servers with empty data, and `down` stops them."""

import argparse
import json
import shutil
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from services.programs import ServiceError
from services.servers import OpenSearch, PostgreSQL, Redis, end

FOLDER = Path(".services")
CONFIG, RUNNING = FOLDER / "config.toml", FOLDER / "running.json"


def up() -> None:
    down()
    servers = database, search, broker = PostgreSQL(True), OpenSearch(True), Redis(True)
    running = []
    with ExitStack() as on_failure:
        for server in servers:
            on_failure.callback(server.remove)
        for server in servers:
            print(f"starting {server.name} on port {server.port}", file=sys.stderr)
            server.start()
            assert server.process
            process = psutil.Process(server.process.pid)
            running.append((process.pid, process.create_time(), str(server.folder)))
        FOLDER.mkdir(mode=0o700)
        RUNNING.write_text(json.dumps(running))
        CONFIG.write_text(
            f'[database]\nurl = "{database.new_database()}"\n\n'
            f'[elasticsearch]\nurl = "{search.url}"\n\n'
            f'[workers]\nbroker = "{broker.url}"\n'
        )
        on_failure.pop_all()
    print(f"export LEIAN_CONFIG={CONFIG.absolute()}")


def down() -> None:
    for pid, started, folder in json.loads(RUNNING.read_text()) if RUNNING.exists() else ():
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            # The number may since have gone to another process.
            if abs(process.create_time() - started) < 2:
                end(process)
        shutil.rmtree(folder, ignore_errors=True)
    shutil.rmtree(FOLDER, ignore_errors=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m services", description=__doc__)
    parser.add_argument("command", choices=("up", "down"))
    try:
        up() if parser.parse_args().command == "up" else down()
    except ServiceError as error:
        sys.exit(str(error))
