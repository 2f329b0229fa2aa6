import unittest

from doorhours import parse, write


class Writing(unittest.TestCase):
    def test_like_days_are_joined(self) -> None:
        self.assertEqual(write(parse("Mo 09:00-17:00; Tu 09:00-17:00; We 09:00-17:00")), "Mo-We 09:00-17:00")

    def test_closed_day_splits_a_run(self) -> None:
        self.assertEqual(write(parse("Mo-Fr 09:00-17:00; We off")), "Mo-Tu,Th-Fr 09:00-17:00")

    def test_translation(self) -> None:
        self.assertEqual(write(parse("Tu-Th 08:00-12:00; Su 10:00-11:00"), "de"), "Di-Do 08:00-12:00; So 10:00-11:00")

    def test_what_is_written_can_be_read(self) -> None:
        night = parse("Fr-Sa 20:00-03:00; Tu 09:00-12:30,14:00-18:00")
        self.assertEqual(parse(write(night)), night)
