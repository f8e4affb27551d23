import re
import sys
from http.client import HTTPConnection, HTTPException
from pathlib import Path

## VIASH START
par = {"input": "data/coast.csv", "server": "", "output": "link.txt"}
## VIASH END

NOT_RUNNING = "The paste server is not running. Run the cell under the heading 'Start the paste server'."
if not par["server"]:
    sys.exit(NOT_RUNNING)

address = re.fullmatch(r"http://127\.0\.0\.1:(\d{1,5})/?", par["server"])
if not address:
    sys.exit(f"post_file only posts to this computer, at http://127.0.0.1:PORT, not to '{par['server']}'.")

# Unlike urllib, http.client uses no proxy and follows no redirect.
connection = HTTPConnection("127.0.0.1", int(address[1]), timeout=30)
try:
    connection.request("POST", "/", Path(par["input"]).read_bytes())
    response = connection.getresponse()
    answer = response.read()
except ConnectionRefusedError:
    sys.exit(NOT_RUNNING)
except (OSError, HTTPException) as error:
    sys.exit(f"Cannot post to {par['server']}: {error}")

if response.status != 201:
    sys.exit(f"The server refused {par['input']}: {answer.decode('utf-8', 'replace').strip()}")
Path(par["output"]).write_bytes(answer)
