import sqlite3
import unittest

from stagedoor import patrons


class Patrons(unittest.TestCase):
    def setUp(self) -> None:
        self.db = sqlite3.connect(":memory:")
        self.addCleanup(self.db.close)
        self.db.executescript(
            """
            CREATE TABLE patrons (id, name, email, town, mail_status);
            CREATE TABLE memberships (list, patron_id);
            INSERT INTO patrons VALUES (1, 'Ann', 'ann@post.example', '', 'ok'),
                (2, 'Ben', 'ben@post.example', '', 'stopped');
            INSERT INTO memberships VALUES ('friends', 1), ('friends', 2);
            """
        )

    def test_those_who_stopped_are_not_counted(self) -> None:
        self.assertEqual(patrons.audience(self.db, "friends"), 1)

    def test_a_dry_run_changes_nothing(self) -> None:
        self.assertIn("ann@post.example", patrons.forget(self.db, 1, dry_run=True))
        self.assertEqual(patrons.audience(self.db, "friends"), 1)

    def test_forgetting_empties_the_list(self) -> None:
        patrons.forget(self.db, 1, dry_run=False)
        self.assertEqual(patrons.audience(self.db, "friends"), 0)

    def test_a_full_mailbox_is_not_dead(self) -> None:
        log = [
            "2027-05-20 10:00 ann@post.example 452 mailbox full",
            "2027-05-20 10:01 ben@post.example 550 no such mailbox",
        ]
        self.assertEqual(patrons.dead_addresses(log), {"ben@post.example"})
