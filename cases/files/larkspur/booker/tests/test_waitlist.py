import unittest
from datetime import datetime

from booker.flags import is_on
from booker.waitlist import Waiting, offers

CLASS = datetime(2027, 4, 9, 18)
COUPLE = Waiting("g201", datetime(2027, 4, 2), places=2)
SINGLE = Waiting("g202", datetime(2027, 4, 5))


class Offers(unittest.TestCase):
    def test_a_couple_is_not_split_up(self) -> None:
        made = offers([COUPLE, SINGLE], 1, CLASS, datetime(2027, 4, 9, 9))
        self.assertEqual([offer.guest for offer in made], ["g202"])

    def test_a_hold_ends_in_time_to_travel(self) -> None:
        (offer,) = offers([SINGLE], 1, CLASS, datetime(2027, 4, 9, 15, 40))
        self.assertEqual(offer.expires, datetime(2027, 4, 9, 16))

    def test_nothing_is_offered_at_the_last_minute(self) -> None:
        self.assertEqual(offers([SINGLE], 1, CLASS, datetime(2027, 4, 9, 17)), [])

    def test_only_pilots_have_a_feature_in_pilot(self) -> None:
        audiences = {"waitlist-autofill": "pilot"}
        self.assertEqual([is_on(audiences, "waitlist-autofill", venue) for venue in (4, 40)], [True, False])
