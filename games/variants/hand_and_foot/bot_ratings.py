"""From `python -m games.measure.cast ratings`. Players' ratings follow from these, so a change moves them all."""

BOT_RATINGS = {
    "hand-and-foot": {
        "chick": 640,
        "dodo": 980,
        "magpie": 1410,
        "puffin": 1500,
        "swan": 1480,
        "swallow": 1560,
        "penguin": 1530,
        "raven": 1560,
        "eagle": 1660,
    }
}
