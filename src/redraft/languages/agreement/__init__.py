"""The engine that the inflecting languages share: a term takes the old word's features, and its neighbours follow."""
