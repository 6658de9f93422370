"""Captions read aloud, offline. Only `voices` and `speaker` need the optional extra."""

import os

# Unless this is set before it loads, Piper's onnxruntime stores a device id and queues reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
