"""Reads data exports with their consumers' own libraries, and prints what each holds of every case.

Usage: read_exports.py HUGGINGFACE JSONL
"""

import json
import sys
from pathlib import Path

import datasets
import mlcroissant

parquet, jsonl = map(Path, sys.argv[1:])
croissant = mlcroissant.Dataset(jsonld=parquet / "croissant.json").records("cases")
tables = {
    "parquet": list(datasets.load_dataset(str(parquet), split="test")),
    "jsonl": list(datasets.load_dataset("json", data_files=str(jsonl / "cases.jsonl"), split="train")),
    "croissant": [{key.removeprefix("cases/"): value.decode() for key, value in row.items()} for row in croissant],
}
json.dump(tables, sys.stdout)
