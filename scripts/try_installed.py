"""Run the demo with the `lexpair` that is installed beside this Python, or with the one named, and fetch its pages."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

PAGES = [
    "",
    "/corpora/sotu/pair?a=war&b=peace",
    "/api/v1/corpora/sotu/opposites?word=war",
    "/studies/sotu",
    "/static/app.js",
    "/static/plotly.min.js",
    "/docs",
]

if __name__ == "__main__":
    program = sys.argv[1] if len(sys.argv) > 1 else str(Path(sys.executable).with_name("lexpair"))
    with tempfile.TemporaryDirectory() as workspace:
        command = [program, "demo", "--port", "0", "--workspace", workspace]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as demo:
            try:
                for line in demo.stderr or ():
                    print(line, end="")
                    if found := re.search(r"http://[\d.:]+", line):
                        break
                assert found, "The demo ended without serving."
                address = found[0]
                fetch = build_opener(ProxyHandler({})).open
                assert all(fetch(address + page).read() for page in PAGES)
                study = json.load(fetch(f"{address}/api/v1/studies/sotu"))
            finally:
                demo.terminate()
    verdicts = [finding["verdict"] for finding in study["findings"] if finding["claim"] == "stronger"]
    assert verdicts == ["holds"] * 4, verdicts
    print(f"{program} studied {study['sentences']:,} sentences and served them.")
