"""Times a job of a peer. Usage: run.py MODULE.JOB ARGUMENT...

A job imports only what it needs, and returns the name of its library and the step to time. A number that the step returns is its answer.
Where there is a choice, it is the one that makes the peer faster.
"""
import importlib
import json
import numbers
import sys
import time

module, job = sys.argv[1].split(".")
library, step = getattr(importlib.import_module(module), job)(*sys.argv[2:])
began = time.perf_counter()
answer = step()
seconds = time.perf_counter() - began
answer = str(answer) if isinstance(answer, numbers.Real) else ""
print(json.dumps({"seconds": seconds, "version": sys.modules[library].__version__, "answer": answer}))
