"""Give a new Garage its layout, a key and a bucket: `make_bucket.py ADMIN_URL BUCKET`. Safe to run again."""

import json
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

CAPACITY = 10**12  # bytes. With one node it is a weight, not a limit.


def main(url: str, bucket: str) -> None:
    def call(endpoint: str, **body: Any) -> Any:
        headers = {"Authorization": f"Bearer {os.environ['GARAGE_ADMIN_TOKEN']}"}
        with urlopen(Request(f"{url}/v2/{endpoint}", json.dumps(body).encode() if body else None, headers)) as answer:
            return json.load(answer)

    status, key = call("GetClusterStatus"), os.environ["S3_ACCESS_KEY"]
    if status["layoutVersion"] == 0:
        role = {"id": status["nodes"][0]["id"], "zone": "here", "capacity": CAPACITY, "tags": []}
        call("UpdateClusterLayout", roles=[role])
        call("ApplyClusterLayout", version=1)
    if all(known["id"] != key for known in call("ListKeys")):
        call("ImportKey", accessKeyId=key, secretAccessKey=os.environ["S3_SECRET_KEY"])
    existing = [known for known in call("ListBuckets") if bucket in known["globalAliases"]]
    bucket_id = (existing[0] if existing else call("CreateBucket", globalAlias=bucket))["id"]
    call("AllowBucketKey", bucketId=bucket_id, accessKeyId=key, permissions={"read": True, "write": True})


if __name__ == "__main__":
    main(*sys.argv[1:])
