"""Who speaks.

`cues` lists the styles in which a speaker can be named, and `labels` says what could be a name.
`turn_taking` picks the style in which a few names take turns, and `casting` makes a `cast.Cast` of it.
`turns` cuts the text at that cast's cues, and `names` then settles which names are one person.
"""
