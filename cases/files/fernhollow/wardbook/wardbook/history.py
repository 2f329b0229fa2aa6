"""A patient's clinical history, as it goes to insurers and to other vets."""

import sqlite3


def render(db: sqlite3.Connection, patient: int) -> str:
    found = db.execute(
        "SELECT p.name, species, born, c.name, address, mobile FROM patients p JOIN clients c ON c.id = client_id WHERE p.id = ?",
        (patient,),
    ).fetchone()
    if found is None:
        raise ValueError(f"there is no patient {patient}")
    name, species, born, owner, address, mobile = found
    lines = [f"Fernhollow Veterinary Group: history of {name} ({species}, born {born}), patient {patient}"]
    lines += [f"Owner: {owner}, {address}, {mobile}", ""]
    for day, vet, note in db.execute("SELECT seen_on, vet, note FROM visits WHERE patient_id = ? ORDER BY seen_on", (patient,)):
        lines.append(f"{day}  {vet}  {note}")
    return "\n".join(lines)
