"""The models of Zhou and Choi (COLING 2018), "They Exist!", and their experiments."""
