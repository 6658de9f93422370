"""Run every benchmark, or those named: python benchmarks/run.py speed verdict"""

import sys
import tempfile
from pathlib import Path

import explore
import solvers
import verifying
import videos

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        videos.speed,
        videos.same_scenes,
        videos.memory,
        videos.formats,
        videos.large_data,
        explore.pointer_to_paint,
        solvers.start_up,
        solvers.perceptron,
        solvers.verdict,
        solvers.ho_kashyap,
        solvers.blas_threads,
        solvers.large_files,
        solvers.widest_margin,
        solvers.ten_classes,
        verifying.marking_rates,
        verifying.marking_speed,
    )
}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"Choose from {', '.join(BENCHMARKS)}.")
    print(f"\n{name}: {BENCHMARKS[name].__doc__}")
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Path(folder))
