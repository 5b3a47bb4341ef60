"""From `python -m games.measure.cast ratings`. Players' ratings follow from these, so a change moves them all."""

BOT_RATINGS = {
    "american": {
        "chick": 760,
        "dodo": 930,
        "magpie": 1600,
        "puffin": 1500,
        "swan": 1630,
        "swallow": 1660,
        "penguin": 1650,
        "raven": 1640,
        "eagle": 1740,
    }
}
