"""A stand-in for SandboxFusion's `/run_code`, as its source has it. Like its default, it confines nothing."""

import asyncio
import base64
import os
import sys
import tempfile
from pathlib import Path


def answer(status, run_result=None, files=None, message=""):
    """Every answer is an HTTP 200."""
    empty = {"compile_result": None, "executor_pod_name": None}
    return {"status": status, "message": message, "run_result": run_result, "files": files or {}, **empty}


def ended(status, return_code=None, stderr=""):
    return {
        "status": status,
        "execution_time": 0.1,
        "return_code": return_code,
        "stdout": "",
        "stderr": stderr,
    }


async def run_code(seen):
    request = seen.json
    assert seen.raw.path.endswith("/run_code") and request["language"] == "python"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, content in request.get("files", {}).items():
            (folder / path).write_bytes(base64.b64decode(content))
        (folder / "main.py").write_text(request["code"])
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, folder / "main.py"),
            cwd=folder,
            env=os.environ | {"OF_THE_SERVICE": "1"},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
        )
        try:
            code = await asyncio.wait_for(process.wait(), request["run_timeout"])
        except TimeoutError:
            process.kill()
            await process.wait()
            return answer("Failed", ended("TimeLimitExceeded"))
        fetched = {
            path: base64.b64encode((folder / path).read_bytes()).decode()
            for path in request.get("fetch_files", [])
            if (folder / path).is_file()
        }
    return answer("Failed" if code else "Success", ended("Finished", code), fetched)
