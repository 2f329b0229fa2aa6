import unittest

from doorhours import HoursError, Span, parse
from doorhours.language import available, load


class Parsing(unittest.TestCase):
    def test_lunch_break(self) -> None:
        self.assertEqual(parse("Tu 14:00-18:00,09:00-12:30").week, {1: [Span(540, 750), Span(840, 1080)]})

    def test_days_over_the_weekend(self) -> None:
        self.assertEqual(sorted(parse("Fr-Mo 10:00-16:00").week), [0, 4, 5, 6])

    def test_later_rule_wins(self) -> None:
        self.assertEqual(parse("Mo-Fr 09:00-17:00; We off;").hours_a_week(), 32)

    def test_nonsense_is_refused(self) -> None:
        for text in ("Xy 09:00-17:00", "Mo 25:00-26:00", "Mo nine to five"):
            with self.subTest(text), self.assertRaises(HoursError):
                parse(text)

    def test_each_language_has_seven_days(self) -> None:
        for code in available():
            self.assertEqual(len(set(load(code).days)), 7, code)
