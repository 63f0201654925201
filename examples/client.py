"""A Python client on the standard library. Start `latentql serve --demo`, then pass its address."""
import json
import sys
from urllib.request import Request, urlopen

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:4000/graphql"


def request(query, **variables):
    body = json.dumps({"query": query, "variables": variables}).encode()
    with urlopen(Request(URL, body, {"Content-Type": "application/json"})) as response:
        answer = json.load(response)
    if "errors" in answer:
        raise RuntimeError(answer["errors"][0]["message"])
    return answer["data"]


FIT = """mutation ($input: FitModelInput!) {
  fitModel(input: $input, wait: true) { topics { index terms(first: 6) { term } } trace { stoppedBy } }
}"""

model = request(FIT, input={"corpus": "speeches", "name": "from-python", "algorithm": {"lda": {"topics": 8}}})["fitModel"]
for topic in model["topics"]:
    print(topic["index"], *(entry["term"] for entry in topic["terms"]))
print("Stopped by", model["trace"]["stoppedBy"])
