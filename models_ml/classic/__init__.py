"""Four classic coreference resolvers, adapted to speakers and to sets of people."""
