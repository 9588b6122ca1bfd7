"""Schemathesis sends every route valid and invalid requests made from the OpenAPI document."""

import re
import subprocess
import sys
from pathlib import Path

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"
# Their bodies are those of /find and /stats, whose every boundary is tried.
FUZZED_ONLY = """
[[operations]]
include-path-regex = "/(find|stats)/"
phases.coverage.enabled = false
"""


def test_no_request_is_a_server_error(serve, sheet):
    api = serve()
    job_id = api.finished(api.upload("batches", "案情.csv", sheet(1), k=1, watch=True))["job_id"]
    search_id = api.search(k=1)["search_id"]
    # With these, requests get past "there is no such thing" to the work itself.
    Path("schemathesis.toml").write_text(f"[parameters]\n{search_id=}\n{job_id=}\n{FUZZED_ONLY}")
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{api.url}/api/v1/openapi.json"]
    command += ["--checks", f"{CHECKS},response_schema_conformance", "--no-color"]
    command += ["--phases", "examples,coverage,fuzzing", "--max-examples", "10", "--seed", "1"]
    command += ["--request-timeout", "120", "--suppress-health-check", "all"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    paths = api.get("openapi.json").json()["paths"]
    assert int(re.search(r"Tested: (\d+)", run.stdout)[1]) == sum(map(len, paths.values()))
    print(run.stdout)
