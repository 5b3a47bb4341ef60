"""The themes, the lessons, and a sentence for each of `games.puzzles.claims`."""

from django.utils.translation import gettext_lazy as _

THEME_NAMES = {
    "safe": _("Safe discards"),
    "freezing": _("Freezing"),
    "baiting": _("Baiting"),
    "opening": _("When to open"),
    "partner": _("Playing for a partner"),
    "out": _("When to go out"),
    "pile": _("The pile or the stock"),
    "melding": _("What to meld"),
    "keeping": _("What to keep"),
}
# They explain the matter, and leave all advice to the claims.
INTRODUCTIONS = {
    "safe": _("Each card that you throw is offered to the next player, with the whole pile under it."),
    "freezing": _("A wild card freezes the pile, which can then be taken only with a natural pair."),
    "baiting": _(
        "To bait is to throw a card of a rank that you keep a pair of. You hope that the player before you "
        "will think that rank safe, and throw one to you."
    ),
    "opening": _("Opening puts points on the table, and costs cards that could have taken the pile."),
    "partner": _("You and your partner share your melds. A card is worth what it does for the two of you."),
    "out": _("Going out ends the round for both sides. What matters is who would have gained more by playing on."),
}
ALWAYS_FROZEN = _("In this game the pile is always frozen: it can be taken only with a natural pair.")
CLAIM_SENTENCES = {
    "not_their_melds": _("On a pile of five or more that is not frozen, do not throw a rank that they have melded."),
    "not_what_they_picked_up": _(
        "On a pile of five or more, do not throw a rank that the next player picked up and still holds."
    ),
    "follow_their_discards": _(
        "On a pile of five or more, choose among your lone cards a rank that the next player has lately thrown."
    ),
    "three_on_a_big_pile": _("On a pile of five or more, a three is a better discard than a natural card."),
    "nobody_can_take_it": _("On a big frozen pile, throw a rank that the next player cannot possibly take."),
    "freeze_against_many_melds": _(
        "When they have at least two melds more than you, and the pile has five cards or more, freeze it."
    ),
    "no_freeze_with_more_melds": _("While your team has more melds than theirs, do not freeze the pile."),
    "no_wild_on_a_frozen_pile": _("Do not spend a wild card on a pile that is small and already frozen."),
    "pairs_for_a_frozen_pile": _("While a frozen pile has five cards or more, do not break a pair for your discard."),
    "bait_a_big_pile": _("On a big frozen pile, bait with one of three alike rather than throw a lone card."),
    "bait_a_scarce_rank": _("On a pile of five or more, bait with a rank of which three or fewer are unseen."),
    "no_bait_from_a_pair": _("Do not bait from a bare pair: you would have nothing to take with. Throw a lone card."),
    "bait_from_three": _("Bait from three alike, so that you keep a pair. Do not break a bare pair instead."),
    "no_bait_for_a_small_pile": _(
        "A pile of three or fewer is not worth a bait. Keep your set, and throw a lone card."
    ),
    "open_with_the_pile": _("If you can open by taking a pile of five or more, take it."),
    "open_cheaply": _("Open from your hand when that leaves you seven cards or more."),
    "open_at_once": _("Open as soon as you can. Do not wait for the pile."),
    "wait_for_the_pile": _(
        "Until they have a canasta or the stock runs low, do not open from your hand. Wait for the pile."
    ),
    "no_dear_opening": _("Early in the round, do not open if it leaves you only four cards or fewer."),
    "open_without_wild_cards": _("If you can open without a wild card, do not spend one on it."),
    "open_before_it_is_late": _("Once they have a canasta, stop waiting, and open."),
    "meld_what_partner_holds": _(
        "Meld a rank that your partner picked up and still holds, so that they can add to it."
    ),
    "keep_what_partner_holds": _("Do not throw a rank that your partner picked up and still holds."),
    "keep_what_the_team_melds": _("Do not throw a card that fits one of your team’s unfinished melds."),
    "finish_the_first_canasta": _("Finish your team’s first canasta as soon as you can."),
    "out_before_them": _("When an opponent may go out and has four cards or fewer, go out first."),
    "out_with_a_light_partner": _("When your partner holds four cards or fewer, go out."),
    "stay_in_for_the_partner": _(
        "Stay in while your partner holds seven cards or more, they cannot go out, and the stock will last."
    ),
    "unload_at_the_end": _("When the round is about to end, meld rather than hold back."),
}
