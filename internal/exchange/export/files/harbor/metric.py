# /// script
# dependencies = []
# ///
"""Harbor's own metric counts a trial without a reward as 0. This one counts errors apart."""

import argparse
import json
from pathlib import Path


def summarise(trials: list[dict[str, float] | None]) -> dict[str, float]:
    scored = [rewards for rewards in trials if rewards]
    summary: dict[str, float] = {"scored": len(scored), "errors": len(trials) - len(scored)}
    for key in sorted({key for rewards in scored for key in rewards}):
        values = [rewards[key] for rewards in scored if key in rewards]
        summary[key] = sum(values) / len(values)
    return summary


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("-i", "--input-path", type=Path, required=True)
    parser.add_argument("-o", "--output-path", type=Path, required=True)
    paths = parser.parse_args()
    lines = paths.input_path.read_text().splitlines()
    paths.output_path.write_text(json.dumps(summarise([json.loads(line) for line in lines])))
