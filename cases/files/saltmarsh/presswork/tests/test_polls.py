import unittest

from presswork.polls import Vote, count


class Counting(unittest.TestCase):
    def test_a_voter_counts_once(self) -> None:
        votes = [Vote("Biscuit", "a", "2027-04-20"), Vote("Major", "a", "2027-04-21")]
        self.assertEqual(count(votes, "2027-04-23"), [("Biscuit", 1)])

    def test_the_closing_day_is_included(self) -> None:
        votes = [Vote("Biscuit", "a", "2027-04-23"), Vote("Major", "b", "2027-04-24")]
        self.assertEqual(count(votes, "2027-04-23"), [("Biscuit", 1)])

    def test_coupons_are_never_late(self) -> None:
        self.assertEqual(count([Vote("Major", "coupon-1", None)], "2027-04-23"), [("Major", 1)])
