"""Who the cast are, and what they say. `games.bots.cast` has how they play."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Part(NamedTuple):
    name: StrOrPromise
    style: StrOrPromise
    hello: StrOrPromise
    praise: StrOrPromise  # for its partner's canasta
    pride: StrOrPromise
    proud_of: str  # one of the deeds in `games.table.bot_talk`


PARTS = {
    "chick": Part(
        _("Chick"),
        _("Has only just learned, and often forgets the pile."),
        _("Hello! I am still learning."),
        _("So that is how it is done!"),
        _("Look, I made one!"),
        "canasta",
    ),
    "dodo": Part(
        _("Dodo"),
        _("Melds what it can, and seldom watches your discards."),
        _("No hurry, I hope."),
        _("Oh, that is a nice one."),
        _("Are all these for me?"),
        "big_pile",
    ),
    "magpie": Part(
        _("Magpie"),
        _("Takes every pile it can, and keeps its hand full."),
        _("Mind what you throw away."),
        _("Now that one shines."),
        _("All mine!"),
        "big_pile",
    ),
    "puffin": Part(
        _("Puffin"),
        _("A steady club player, who goes by what lies face up."),
        _("Good luck, everybody."),
        _("Well played, partner."),
        _("Steady does it."),
        "canasta",
    ),
    "swan": Part(
        _("Swan"),
        _("Waits for natural canastas, and spares its wild cards."),
        _("Delighted to join you."),
        _("Beautifully done."),
        _("Not a wild card in sight."),
        "natural_canasta",
    ),
    "swallow": Part(
        _("Swallow"),
        _("Melds fast, and goes out as soon as it can."),
        _("Let us make it a quick one."),
        _("Good. That gets us on our way."),
        _("Must fly!"),
        "out",
    ),
    "penguin": Part(
        _("Penguin"),
        _("Throws wild cards on the pile, where the rules allow it."),
        _("I hope you have dressed warmly."),
        _("Very cool, partner."),
        _("A little ice for the pile."),
        "freeze",
    ),
    "raven": Part(
        _("Raven"),
        _("Our expert. It remembers every card that was shown."),
        _("I shall be watching closely."),
        _("Just what I would have done."),
        _("That seemed the moment."),
        "out",
    ),
    "eagle": Part(
        _("Eagle"),
        _("Our master. It reads your hand from your play, and looks ahead. It sits out Samba and games for three."),
        _("I like to see what is coming."),
        _("You saw further than I did."),
        _("I had my eye on that one."),
        "big_pile",
    ),
}
# When a person on the other side takes a big pile.
ENVY = _("What a pile! Well taken.")
