"""From `python -m games.measure.cast ratings`. Players' ratings follow from these, so a change moves them all."""

BOT_RATINGS = {
    "standard": {
        "chick": 1030,
        "dodo": 1240,
        "magpie": 1470,
        "puffin": 1500,
        "swan": 1570,
        "swallow": 1600,
        "penguin": 1610,
        "raven": 1630,
        "eagle": 1740,
    },
    "classic": {
        "chick": 1100,
        "dodo": 1320,
        "magpie": 1370,
        "puffin": 1500,
        "swan": 1530,
        "swallow": 1570,
        "penguin": 1570,
        "raven": 1600,
        "eagle": 1680,
    },
}
