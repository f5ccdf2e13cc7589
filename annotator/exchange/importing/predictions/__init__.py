"""Files whose mentions are a model's predictions. They add to a source, and to nothing else.

`prediction_import` reads and stores them. `placing` finds each mention in the stored text, and
`naming` each name in the cast.
"""
