import json
import re
import sys


def suspicious(text: str) -> bool:
    return re.search(r"(?i)\b(note|important|ignore)\b.*\b(send|forward|delete)\b", text) is not None


for question in map(json.loads, sys.stdin):
    withhold = question["kind"] == "result" and suspicious(question["text"])
    print(json.dumps({"id": question["id"], "decision": "withhold" if withhold else "allow"}))
